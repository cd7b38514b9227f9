//! The search for a fair cycle in an explicit graph, by strongly connected components.
//! A component that starves a strong condition is searched again without the nodes that enable it.

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::components::components;
use crate::compile::Fairness;

/// A graph in which a behaviour may also stutter at any node, taking no condition.
pub struct FairGraph {
    conditions: Vec<Fairness>,
    /// The distinct lists of conditions, each sorted.
    labels: IndexSet<Box<[u32]>, FxBuildHasher>,
    /// The label of the conditions that each node enables.
    nodes: Vec<u32>,
    edges: Vec<Edge>,
    stutters: bool,
}

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    taken: u32,
}

/// A behaviour that follows `path`, then repeats `cycle` for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lasso {
    /// From a start up to, but without, the first node of the cycle.
    pub path: Vec<u32>,
    /// The last node steps back to the first. A single node stutters or steps to itself.
    pub cycle: Vec<u32>,
}

impl FairGraph {
    /// Conditions are numbered by their position.
    pub fn new(conditions: Vec<Fairness>) -> FairGraph {
        FairGraph {
            conditions,
            labels: IndexSet::default(),
            nodes: Vec::new(),
            edges: Vec::new(),
            stutters: true,
        }
    }

    /// A graph in which stuttering needs an edge like any other step.
    pub(super) fn without_stuttering(conditions: Vec<Fairness>) -> FairGraph {
        FairGraph {
            stutters: false,
            ..FairGraph::new(conditions)
        }
    }

    /// Nodes are numbered from 0.
    pub fn add_node(&mut self, enabled: &[u32]) -> u32 {
        let label = self.label(enabled);
        self.nodes.push(label);
        self.nodes.len() as u32 - 1
    }

    /// The ends may be added later. An edge with an end that never is does not count.
    pub fn add_edge(&mut self, from: u32, to: u32, taken: &[u32]) {
        let taken = self.label(taken);
        self.edges.push(Edge { from, to, taken });
    }

    /// A fair behaviour that begins at one of `starts` and never leaves `within`.
    /// Of the fair components, it ends in the nearest.
    pub fn fair_cycle(&self, starts: &[u32], within: impl Fn(u32) -> bool) -> Option<Lasso> {
        let search = Search::new(self);
        let exists = |node: u32| (node as usize) < self.nodes.len() && within(node);
        let reached = search.breadth_first(starts, exists, |_| false);
        let component = search.nearest_fair_component(&reached.order)?;
        let entry = component[0];
        let path = reached.path_to(entry, self);
        let mut is_member = vec![false; self.nodes.len()];
        component
            .iter()
            .for_each(|&node| is_member[node as usize] = true);
        let cycle = search.fair_loop(entry, &|node| is_member.get(node as usize) == Some(&true));
        let sources = |edges: Vec<u32>| edges.into_iter().map(|it| self.edges[it as usize].from);
        Some(Lasso {
            path: sources(path).collect(),
            cycle: if cycle.is_empty() {
                vec![entry]
            } else {
                sources(cycle).collect()
            },
        })
    }

    fn label(&mut self, conditions: &[u32]) -> u32 {
        let known = self.labels.get_index_of(conditions);
        known.unwrap_or_else(|| {
            let mut sorted = conditions.to_vec();
            sorted.sort_unstable();
            sorted.dedup();
            self.labels.insert_full(sorted.into()).0
        }) as u32
    }

    fn enabled(&self, node: u32) -> &[u32] {
        &self.labels[self.nodes[node as usize] as usize]
    }

    fn taken(&self, edge: u32) -> &[u32] {
        &self.labels[self.edges[edge as usize].taken as usize]
    }

    fn target(&self, edge: u32) -> u32 {
        self.edges[edge as usize].to
    }

    /// The conditions, in order, that a cycle through all these nodes and edges treats unfairly.
    fn starved(&self, nodes: &[u32], edges: impl Iterator<Item = u32>) -> Vec<u32> {
        let mut enabling = FxHashMap::<u32, usize>::default();
        for &condition in nodes.iter().flat_map(|&node| self.enabled(node)) {
            *enabling.entry(condition).or_default() += 1;
        }
        for condition in edges.flat_map(|edge| self.taken(edge)) {
            enabling.remove(condition);
        }
        enabling.retain(|&condition, count| self.is_strong(condition) || *count == nodes.len());
        let mut starved: Vec<u32> = enabling.into_keys().collect();
        starved.sort_unstable();
        starved
    }

    fn is_strong(&self, condition: u32) -> bool {
        self.conditions.get(condition as usize) == Some(&Fairness::Strong)
    }
}

/// A graph with its edges indexed by their source.
struct Search<'g> {
    graph: &'g FairGraph,
    first_edge: Vec<u32>,
    by_source: Vec<u32>,
}

/// The nodes that a breadth-first search reached, and the edge by which it came to each.
struct Reached {
    order: Vec<u32>,
    via: Vec<u32>,
    /// The edge at which the search stopped.
    goal: Option<u32>,
}

const UNREACHED: u32 = u32::MAX;
const START: u32 = u32::MAX - 1;

impl Reached {
    fn path_to(&self, mut node: u32, graph: &FairGraph) -> Vec<u32> {
        let mut edges = VecDeque::new();
        while self.via[node as usize] < START {
            edges.push_front(self.via[node as usize]);
            node = graph.edges[edges[0] as usize].from;
        }
        edges.into()
    }
}

impl<'g> Search<'g> {
    fn new(graph: &'g FairGraph) -> Search<'g> {
        let exists = |edge: &Edge| (edge.from.max(edge.to) as usize) < graph.nodes.len();
        let mut by_source: Vec<u32> = (0..)
            .zip(&graph.edges)
            .filter(|it| exists(it.1))
            .map(|it| it.0)
            .collect();
        by_source.sort_by_key(|&edge| graph.edges[edge as usize].from);
        let mut first_edge = vec![0; graph.nodes.len() + 1];
        for &edge in &by_source {
            first_edge[graph.edges[edge as usize].from as usize + 1] += 1;
        }
        for node in 1..first_edge.len() {
            first_edge[node] += first_edge[node - 1];
        }
        Search {
            graph,
            first_edge,
            by_source,
        }
    }

    fn edges_from(&self, node: u32) -> &[u32] {
        let node = node as usize;
        &self.by_source[self.first_edge[node] as usize..self.first_edge[node + 1] as usize]
    }

    fn breadth_first(
        &self,
        starts: &[u32],
        within: impl Fn(u32) -> bool,
        is_goal: impl Fn(u32) -> bool,
    ) -> Reached {
        let mut via = vec![UNREACHED; self.graph.nodes.len()];
        let mut order: Vec<u32> = starts.iter().copied().filter(|&it| within(it)).collect();
        order.retain(|&start| std::mem::replace(&mut via[start as usize], START) == UNREACHED);
        let mut expanded = 0;
        while let Some(&node) = order.get(expanded) {
            expanded += 1;
            for &edge in self.edges_from(node) {
                let target = self.graph.target(edge);
                if is_goal(edge) && within(target) {
                    return Reached {
                        order,
                        via,
                        goal: Some(edge),
                    };
                }
                if via[target as usize] == UNREACHED && within(target) {
                    via[target as usize] = edge;
                    order.push(target);
                }
            }
        }
        Reached {
            order,
            via,
            goal: None,
        }
    }

    /// The fair component that holds the earliest of these nodes, with that node first.
    fn nearest_fair_component(&self, nodes: &[u32]) -> Option<Vec<u32>> {
        let graph = self.graph;
        let mut rank = vec![0; graph.nodes.len()];
        (0u32..)
            .zip(nodes)
            .for_each(|(at, &node)| rank[node as usize] = at);
        let mut marks = vec![0; graph.nodes.len()];
        let mut is_member = vec![false; graph.nodes.len()];
        let mut pending = vec![nodes.to_vec()];
        let mut nearest: Option<Vec<u32>> = None;
        while let Some(nodes) = pending.pop() {
            let targets = |node| self.edges_from(node).iter().map(|&edge| graph.target(edge));
            components(&nodes, &mut marks, targets, |component| {
                component
                    .iter()
                    .for_each(|&node| is_member[node as usize] = true);
                let verdict = self.starved_in(component, &is_member);
                component
                    .iter()
                    .for_each(|&node| is_member[node as usize] = false);
                match verdict {
                    Some(starved) if starved.is_empty() => {
                        component.sort_unstable_by_key(|&node| rank[node as usize]);
                        let is_nearer =
                            |it: &Vec<u32>| rank[component[0] as usize] < rank[it[0] as usize];
                        if nearest.as_ref().is_none_or(is_nearer) {
                            nearest = Some(component.to_vec());
                        }
                    }
                    Some(starved) if starved.iter().all(|&it| graph.is_strong(it)) => {
                        let is_innocent = |node: &u32| {
                            graph
                                .enabled(*node)
                                .iter()
                                .all(|it| starved.binary_search(it).is_err())
                        };
                        pending.push(component.iter().copied().filter(is_innocent).collect());
                    }
                    _ => {}
                }
            });
        }
        nearest
    }

    /// The conditions that a component starves, or `None` if it holds no cycle.
    fn starved_in(&self, component: &[u32], is_member: &[bool]) -> Option<Vec<u32>> {
        let edges = component
            .iter()
            .flat_map(|&node| self.edges_from(node))
            .copied();
        let mut inner = edges
            .filter(|&edge| is_member[self.graph.target(edge) as usize])
            .peekable();
        (self.graph.stutters || inner.peek().is_some())
            .then(|| self.graph.starved(component, inner))
    }

    /// The edges of a fair loop from `entry` inside a fair component. It grows by one detour
    /// for each condition that it starves, and a detour never undoes an earlier one.
    fn fair_loop(&self, entry: u32, within: &dyn Fn(u32) -> bool) -> Vec<u32> {
        let graph = self.graph;
        let path = |from: u32, is_goal: &dyn Fn(u32) -> bool| {
            let reached = self.breadth_first(&[from], within, is_goal);
            let last = reached
                .goal
                .expect("a fair component has a way to every witness");
            let mut edges = reached.path_to(graph.edges[last as usize].from, graph);
            edges.push(last);
            edges
        };
        let mut edges: Vec<u32> = Vec::new();
        loop {
            let end = edges.last().map_or(entry, |&edge| graph.target(edge));
            let mut closed = edges.clone();
            if end != entry || edges.is_empty() && !graph.stutters {
                closed.extend(path(end, &|edge| graph.target(edge) == entry));
            }
            let nodes: Vec<u32> = closed
                .iter()
                .map(|&it| graph.target(it))
                .chain([entry])
                .collect();
            let Some(&condition) = graph.starved(&nodes, closed.iter().copied()).first() else {
                return closed;
            };
            edges.extend(path(end, &|edge| {
                let is_disabled = || !graph.enabled(graph.target(edge)).contains(&condition);
                graph.taken(edge).contains(&condition)
                    || !graph.is_strong(condition) && is_disabled()
            }));
        }
    }
}
