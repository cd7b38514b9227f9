---- MODULE Bags ----
\* A bag is a function from its elements to their positive numbers of copies.
EXTENDS TLC
LOCAL INSTANCE Naturals

LOCAL Total(S, Count(_)) ==
  LET total[T \in SUBSET S] ==
        IF T = {} THEN 0 ELSE LET x == CHOOSE y \in T : TRUE IN Count(x) + total[T \ {x}]
  IN total[S]
LOCAL WithoutZeros(f) == [e \in {d \in DOMAIN f : f[d] > 0} |-> f[e]]

IsABag(B) == \A e \in DOMAIN B : B[e] \in Nat /\ B[e] > 0
BagToSet(B) == DOMAIN B
SetToBag(S) == [e \in S |-> 1]
BagIn(e, B) == e \in DOMAIN B /\ B[e] > 0
EmptyBag == <<>>
CopiesIn(e, B) == IF e \in DOMAIN B THEN B[e] ELSE 0

B (+) C == [e \in DOMAIN B \cup DOMAIN C |-> CopiesIn(e, B) + CopiesIn(e, C)]
B (-) C == WithoutZeros([e \in DOMAIN B |-> B[e] - CopiesIn(e, C)])
B \sqsubseteq C == \A e \in DOMAIN B : B[e] <= CopiesIn(e, C)

BagUnion(S) == [e \in UNION {DOMAIN B : B \in S} |-> Total(S, LAMBDA B : CopiesIn(e, B))]
BagCardinality(B) == Total(DOMAIN B, LAMBDA e : B[e])
BagOfAll(F(_), B) ==
  [e \in {F(d) : d \in DOMAIN B} |-> Total({d \in DOMAIN B : F(d) = e}, LAMBDA d : B[d])]
SubBag(B) ==
  LET within[T \in SUBSET DOMAIN B] ==
        IF T = {} THEN {EmptyBag}
        ELSE LET e == CHOOSE d \in T : TRUE
             IN {WithoutZeros((e :> n) @@ C) : n \in 0..B[e], C \in within[T \ {e}]}
  IN within[DOMAIN B]
====
