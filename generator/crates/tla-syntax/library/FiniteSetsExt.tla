---- MODULE FiniteSetsExt ----
\* Folds, extremes and choices over finite sets.
EXTENDS Folds, Functions
LOCAL INSTANCE Naturals
LOCAL INSTANCE FiniteSets

FoldSet(op(_, _), base, S) == FoldFunction(op, base, [x \in S |-> x])
ReduceSet(op(_, _), S, base) == FoldSet(op, base, S)
MapThenSumSet(f(_), S) == FoldSet(LAMBDA x, sum : f(x) + sum, 0, S)
SumSet(S) == FoldSet(+, 0, S)
ProductSet(S) == FoldSet(LAMBDA x, product : x * product, 1, S)

FlattenSet(sets) == UNION sets
SymDiff(S, T) == (S \cup T) \ (S \cap T)
Quantify(S, Test(_)) == Cardinality({x \in S : Test(x)})
kSubset(k, S) == {T \in SUBSET S : k = Cardinality(T)}

Max(S) == CHOOSE top \in S : ~\E x \in S : x > top
Min(S) == CHOOSE least \in S : ~\E x \in S : x < least

\* The sets made by taking one element from each of `sets`.
Choices(sets) == FoldSet(LAMBDA S, made : {T \cup {x} : T \in made, x \in S}, {{}}, sets)
ChooseUnique(S, Test(_)) == CHOOSE x \in S : {y \in S : Test(y)} = {x}
====
