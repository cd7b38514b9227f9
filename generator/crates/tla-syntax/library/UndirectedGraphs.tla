---- MODULE UndirectedGraphs ----
\* An undirected graph is a record of a set `node` and a set `edge` of sets of one or two nodes.
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences

LOCAL Joins(G, a, b) == {a, b} \in G.edge
LOCAL Longer(G, paths) ==
  UNION {{Append(p, n) : n \in {m \in G.node : Joins(G, p[Len(p)], m) /\ \A i \in DOMAIN p : p[i] # m}} : p \in paths}
LOCAL Reached(G, start) ==
  LET RECURSIVE From(_)
      From(S) == LET more == {n \in G.node \ S : \E m \in S : Joins(G, m, n)}
                 IN IF more = {} THEN S ELSE From(S \cup more)
  IN From({start} \cap G.node)

Path(G) == {p \in Seq(G.node) : Len(p) > 0 /\ \A i \in 2..Len(p) : Joins(G, p[i - 1], p[i])}
SimplePath(G) ==
  LET RECURSIVE From(_)
      From(paths) == IF paths = {} THEN {} ELSE paths \cup From(Longer(G, paths))
  IN From({<<n>> : n \in G.node})
AreConnectedIn(m, n, G) == n \in Reached(G, m)
ConnectedComponents(G) == {Reached(G, n) : n \in G.node}
IsStronglyConnected(G) == G.node # {} /\ ConnectedComponents(G) = {G.node}

IsUndirectedGraph(G) ==
  DOMAIN G = {"node", "edge"} /\ G.edge \subseteq {{a, b} : a, b \in G.node}
IsLoopFreeUndirectedGraph(G) == IsUndirectedGraph(G) /\ \A n \in G.node : {n} \notin G.edge
UndirectedSubgraph(G) ==
  UNION {[node : {S}, edge : SUBSET {e \in G.edge : e \subseteq S}] : S \in SUBSET G.node}
====
