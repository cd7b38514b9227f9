---- MODULE MCzookeeper ----
EXTENDS zookeeper
Bounds == \A s \in Servers : /\ logicalClock[s] <= 1
                             /\ Len(recvqueue[s]) <= 4
                             /\ Len(network[s][s]) <= 1
LeadersChoseThemselves == \A s \in Servers : state[s] = "LEADING" => currentVote[s].leader = s
====
