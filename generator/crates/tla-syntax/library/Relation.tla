---- MODULE Relation ----
\* A relation on S is an operator of two arguments, or a function from S \X S to the Booleans.
LOCAL Compares(op(_, _), S) == \A a \in S : \A b \in S \ {a} : op(a, b) \/ op(b, a)

IsReflexiveUnder(op(_, _), S) == \A a \in S : op(a, a)
IsIrreflexiveUnder(op(_, _), S) == ~\E a \in S : op(a, a)
IsSymmetricUnder(op(_, _), S) == \A a, b \in S : op(a, b) => op(b, a)
IsAntiSymmetricUnder(op(_, _), S) == \A a \in S : \A b \in S \ {a} : op(a, b) => ~op(b, a)
IsAsymmetricUnder(op(_, _), S) == \A a, b \in S : op(a, b) => ~op(b, a)
IsTransitiveUnder(op(_, _), S) == ~\E a, b, c \in S : op(a, b) /\ op(b, c) /\ ~op(a, c)
IsStrictlyPartiallyOrderedUnder(op(_, _), S) == IsAsymmetricUnder(op, S) /\ IsTransitiveUnder(op, S)
IsPartiallyOrderedUnder(op(_, _), S) ==
  IsReflexiveUnder(op, S) /\ IsAntiSymmetricUnder(op, S) /\ IsTransitiveUnder(op, S)
IsStrictlyTotallyOrderedUnder(op(_, _), S) == IsStrictlyPartiallyOrderedUnder(op, S) /\ Compares(op, S)
IsTotallyOrderedUnder(op(_, _), S) == IsPartiallyOrderedUnder(op, S) /\ Compares(op, S)

IsReflexive(R, S) == IsReflexiveUnder(LAMBDA a, b : R[a, b], S)
IsIrreflexive(R, S) == IsIrreflexiveUnder(LAMBDA a, b : R[a, b], S)
IsSymmetric(R, S) == IsSymmetricUnder(LAMBDA a, b : R[a, b], S)
IsAntiSymmetric(R, S) == IsAntiSymmetricUnder(LAMBDA a, b : R[a, b], S)
IsAsymmetric(R, S) == IsAsymmetricUnder(LAMBDA a, b : R[a, b], S)
IsTransitive(R, S) == IsTransitiveUnder(LAMBDA a, b : R[a, b], S)
IsStrictlyPartiallyOrdered(R, S) == IsStrictlyPartiallyOrderedUnder(LAMBDA a, b : R[a, b], S)
IsPartiallyOrdered(R, S) == IsPartiallyOrderedUnder(LAMBDA a, b : R[a, b], S)
IsStrictlyTotallyOrdered(R, S) == IsStrictlyTotallyOrderedUnder(LAMBDA a, b : R[a, b], S)
IsTotallyOrdered(R, S) == IsTotallyOrderedUnder(LAMBDA a, b : R[a, b], S)

LOCAL Beyond(R, S, start) ==
  LET RECURSIVE From(_)
      From(T) == LET more == {b \in S \ T : \E a \in T : R[a, b]}
                 IN IF more = {} THEN T ELSE From(T \cup more)
  IN From({b \in S : R[start, b]})

TransitiveClosure(R, S) == [a, b \in S |-> b \in Beyond(R, S, a)]
ReflexiveTransitiveClosure(R, S) == [a, b \in S |-> b \in {a} \cup Beyond(R, S, a)]
IsConnected(R, S) == \A a \in S : {a} \cup Beyond(R, S, a) = S
====
