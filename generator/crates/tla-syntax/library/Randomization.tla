---- MODULE Randomization ----
\* Random samples. A body here gives one of the results that TLC could draw.
LOCAL INSTANCE Naturals
LOCAL INSTANCE FiniteSets

RandomSubset(k, S) == CHOOSE sample \in SUBSET S : k = Cardinality(sample)
RandomSetOfSubsets(k, n, S) == RandomSubset(k, SUBSET S)
TestRandomSetOfSubsets(k, n, S) ==
  LET size == Cardinality(RandomSetOfSubsets(k, n, S)) IN <<size, size, size, size, size>>
====
