---- MODULE MCredisraft ----
EXTENDS redisraft
Bounds == /\ Cardinality(network) <= 3
          /\ \A n \in Nodes : currentTerm[n] <= 1 /\ Len(log[n]) <= 1 /\ msgId[n] <= 1
CommitIsInLog == \A n \in Nodes : commitIdx[n] <= Len(log[n])
====
