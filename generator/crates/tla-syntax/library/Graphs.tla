---- MODULE Graphs ----
\* A directed graph is a record of a set `node` and a set `edge` of pairs of nodes.
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences

LOCAL Joins(G, a, b) == <<a, b>> \in G.edge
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
IsStronglyConnected(G) == \A n \in G.node : Reached(G, n) = G.node
ConnectionsIn(G) == [m, n \in G.node |-> AreConnectedIn(m, n, G)]

IsDirectedGraph(G) == DOMAIN G = {"node", "edge"} /\ G.edge \subseteq G.node \X G.node
Transpose(G) == [node |-> G.node, edge |-> {<<b, a>> : <<a, b>> \in G.edge}]
IsUndirectedGraph(G) == IsDirectedGraph(G) /\ Transpose(G) = G
DirectedSubgraph(G) ==
  UNION {[node : {S}, edge : SUBSET (G.edge \cap (S \X S))] : S \in SUBSET G.node}
UndirectedSubgraph(G) == {part \in DirectedSubgraph(G) : Transpose(part) = part}

\* The edges of a tree lead towards its root.
IsTreeWithRoot(G, r) ==
  /\ IsDirectedGraph(G)
  /\ \A <<a, b>> \in G.edge : a # r /\ {c \in G.node : Joins(G, a, c)} = {b}
  /\ \A n \in G.node : r \in Reached(G, n)
====
