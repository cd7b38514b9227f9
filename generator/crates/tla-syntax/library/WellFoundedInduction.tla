---- MODULE WellFoundedInduction ----
\* Induction over a well-founded relation, which is a set of pairs.
\* A proof is never checked here, so a theorem is only a name.
EXTENDS NaturalsInduction

SetLessThan(x, R, S) == {below \in S : <<below, x>> \in R}
IsTransitivelyClosedOn(R, S) == \A c \in S : \A b \in SetLessThan(c, R, S) : SetLessThan(b, R, S) \subseteq SetLessThan(c, R, S)
IsWellFoundedOn(R, S) == \A T \in (SUBSET S) \ {{}} : \E least \in T : SetLessThan(least, R, T) = {}
TransitiveClosureOn(R, S) ==
  LET closed == {U \in SUBSET (S \X S) : IsTransitivelyClosedOn(U, S) /\ R \cap (S \X S) \subseteq U}
  IN {pair \in S \X S : \A U \in closed : pair \in U}

OpToRel(Less(_, _), S) == {<<a, b>> \in S \X S : Less(a, b)}
PreImage(f(_), S, R) == OpToRel(LAMBDA a, b : <<f(a), f(b)>> \in R, S)
LexPairOrdering(R1, R2, S1, S2) ==
  OpToRel(LAMBDA a, b : <<a[1], b[1]>> \in R1 \/ (a[1] = b[1] /\ <<a[2], b[2]>> \in R2), S1 \X S2)
LexProductOrdering(R, S, n) ==
  OpToRel(LAMBDA a, b : \E k \in 1..n : <<a[k], b[k]>> \in R /\ \A i \in 1..(k - 1) : a[i] = b[i], [1..n -> S])

WFInductiveDefines(f, S, Def(_, _)) == [key \in S |-> Def(f, key)] = f
OpDefinesFcn(f, S, Def(_, _)) == f = CHOOSE h : WFInductiveDefines(h, S, Def)
WFInductiveUnique(S, Def(_, _)) ==
  ~\E f, h : f # h /\ WFInductiveDefines(f, S, Def) /\ WFInductiveDefines(h, S, Def)
WFDefOn(R, S, Def(_, _)) ==
  \A key \in S : \A f, h : Def(f, key) = Def(h, key) \/ \E y \in SetLessThan(key, R, S) : f[y] # h[y]

THEOREM EmptyIsWellFounded == TRUE
THEOREM IsWellFoundedOnSubset == TRUE
THEOREM IsWellFoundedOnSubrelation == TRUE
THEOREM WFMin == TRUE
THEOREM MinWF == TRUE
THEOREM WellFoundedIsIrreflexive == TRUE
THEOREM WellFoundedIsAsymmetric == TRUE
THEOREM WFSetLessThanIrreflexive == TRUE
THEOREM SetLessTransitive == TRUE
THEOREM WFInduction == TRUE
THEOREM WFDefOnUnique == TRUE
THEOREM WFInductiveDefLemma == TRUE
THEOREM TransitiveClosureThm == TRUE
THEOREM TransitiveClosureMinimal == TRUE
THEOREM TCTCTC == TRUE
THEOREM TCRTC == TRUE
THEOREM RTCTC == TRUE
THEOREM TransitiveClosureChopLast == TRUE
THEOREM TransitiveClosureWF == TRUE
THEOREM WFInductiveDef == TRUE
THEOREM WFInductiveDefType == TRUE
THEOREM NatLessThanWellFounded == TRUE
THEOREM PreImageWellFounded == TRUE
THEOREM WFLexPairOrdering == TRUE
THEOREM WFLexProductOrdering == TRUE
====
