---- MODULE Folds ----
\* The fold that the others are made of. The element that `choose` takes first
\* is combined last: op(f(first), op(f(second), ... base)).
MapThenFoldSet(op(_, _), base, f(_), choose(_), S) ==
  LET folded[rest \in SUBSET S] ==
        IF rest = {} THEN base ELSE op(f(choose(rest)), folded[rest \ {choose(rest)}])
  IN folded[S]
====
