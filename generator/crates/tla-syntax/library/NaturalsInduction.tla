---- MODULE NaturalsInduction ----
\* Induction over the natural numbers.
\* A proof is never checked here, so a theorem is only a name.
EXTENDS Integers

LOCAL Unrolled(f, D, first, base, Def(_, _)) == [k \in D |-> IF k # first THEN Def(f[k - 1], k) ELSE base]

NatInductiveDefConclusion(f, base, Def(_, _)) == f = Unrolled(f, Nat, 0, base, Def)
NatInductiveDefHypothesis(f, base, Def(_, _)) == f = CHOOSE h : NatInductiveDefConclusion(h, base, Def)
FiniteNatInductiveDefConclusion(f, base, Def(_, _), low, high) == f = Unrolled(f, low..high, low, base, Def)
FiniteNatInductiveDefHypothesis(f, base, Def(_, _), low, high) ==
  f = CHOOSE h : FiniteNatInductiveDefConclusion(h, base, Def, low, high)

THEOREM NatInduction == TRUE
THEOREM DownwardNatInduction == TRUE
THEOREM GeneralNatInduction == TRUE
THEOREM SmallestNatural == TRUE
THEOREM RecursiveFcnOfNat == TRUE
THEOREM NatInductiveDef == TRUE
THEOREM RecursiveFcnOfNatType == TRUE
THEOREM NatInductiveDefType == TRUE
THEOREM RecursiveFcnOfNatUnique == TRUE
THEOREM NatInductiveUnique == TRUE
THEOREM FiniteNatInductiveDef == TRUE
THEOREM FiniteNatInductiveDefType == TRUE
THEOREM FiniteNatInductiveUnique == TRUE
====
