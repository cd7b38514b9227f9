---- MODULE MCetcd ----
EXTENDS etcdraft
Bounds == /\ Cardinality(network) <= 2
          /\ \A n \in Nodes : term[n] <= 1 /\ Len(log[n]) <= 2 /\ commit[n] <= 1
Leaders == {n \in Nodes : role[n] = "StateLeader"}
OneLeaderPerTerm == \A a, b \in Leaders : term[a] = term[b] => a = b
CommitIsInLog == \A n \in Nodes : commit[n] <= Len(log[n])
====
