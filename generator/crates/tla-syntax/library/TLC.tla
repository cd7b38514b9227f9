---- MODULE TLC ----
\* The model checker's own operators. Those with effects are built into the
\* evaluator, and their bodies here only give them a level.
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences

Print(out, val) == val
PrintT(out) == TRUE
Assert(val, out) == CASE val = TRUE -> TRUE
JavaTime == CHOOSE n \in Nat : TRUE
TLCGet(i) == CHOOSE v : TRUE
TLCSet(i, v) == TRUE

d :> e == [x \in {d} |-> e]
f @@ g == [x \in DOMAIN f \cup DOMAIN g |-> (IF x \in DOMAIN f THEN f ELSE g)[x]]
Permutations(S) == {f \in [S -> S] : {f[w] : w \in S} = S}

SortSeq(s, Op(_, _)) ==
  LET Insert(t, e) ==
        SelectSeq(t, LAMBDA x : ~Op(e, x)) \o <<e>> \o SelectSeq(t, LAMBDA x : Op(e, x))
      sorted[i \in 0..Len(s)] == IF i = 0 THEN <<>> ELSE Insert(sorted[i - 1], s[i])
  IN sorted[Len(s)]

RandomElement(S) == CHOOSE x \in S : TRUE
Any == CHOOSE S : \A x : x \in S
ToString(v) == CHOOSE text \in STRING : text = v
TLCEval(v) == v
====
