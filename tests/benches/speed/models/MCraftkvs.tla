---- MODULE MCraftkvs ----
EXTENDS raftkvs
CommitIsInLog == \A i \in Servers : commitIndex[i] <= Len(log[i])
====
