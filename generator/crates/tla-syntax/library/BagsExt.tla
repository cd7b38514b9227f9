---- MODULE BagsExt ----
\* Adding to, removing from and folding over a bag.
LOCAL INSTANCE Integers
LOCAL INSTANCE Bags
LOCAL INSTANCE Functions

BagAdd(B, e) == B (+) SetToBag({e})
BagRemove(B, e) == B (-) SetToBag({e})
BagRemoveAll(B, e) == Restrict(B, DOMAIN B \ {e})

\* Each element's copies are folded from `base`, and then those results are.
MapThenFoldBag(op(_, _), base, f(_), choose(_), B) ==
  LET Copies(e) == FoldFunction(LAMBDA value, sofar : op(sofar, value), base, [i \in 1..B[e] |-> f(e)])
  IN FoldFunction(op, base, [e \in DOMAIN B |-> Copies(e)])
\* Combines every copy of every element once, as TLC does it.
FoldBag(op(_, _), base, B) ==
  LET Repeat(e, start) == FoldFunction(LAMBDA copy, sofar : op(sofar, copy), start, [i \in 1..B[e] |-> e])
  IN FoldFunction(Repeat, base, [e \in DOMAIN B |-> e])
SumBag(B) == FoldBag(+, 0, B)
ProductBag(B) == FoldBag(LAMBDA product, e : product * e, 1, B)
====
