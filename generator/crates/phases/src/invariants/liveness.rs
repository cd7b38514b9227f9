//! Looks in a search's graph for a fair behaviour that breaks a leads-to property. The task alone
//! says what is fair.

use board::Behaviour;
use task::formulas::Formula;
use task::properties::LeadsTo;
use tla_check::{FairGraph, Fairness, Lasso, Value};

use super::graph::{Edge, Graph};

use super::request::{Decided, Search, ill_typed};

/// Each lasso in the expanded part of the graph is a real behaviour, so a partial graph is sound.
pub(super) fn failure(
    search: &Search,
    graph: &Graph,
    property: usize,
    claim: &LeadsTo,
) -> Option<Decided> {
    let instances = match search
        .machine
        .oracle
        .elements(Formula::Instances(property), &[], &[])
    {
        Ok(instances) => instances,
        Err(error) => return Some(Decided::Halted(error.into(), None)),
    };
    let checker = Checker::new(search, graph, claim);
    instances.iter().find_map(|instance| {
        let args = instance.as_sequence().unwrap_or_default();
        checker.check(property, args).err().map(|failure| *failure)
    })
}

struct Checker<'a> {
    search: &'a Search<'a>,
    graph: &'a Graph,
    /// For each call, the fairness that the task grants it.
    fairness: Vec<Option<Fairness>>,
    fair_graph: FairGraph,
}

impl<'a> Checker<'a> {
    fn new(search: &'a Search, graph: &'a Graph, claim: &LeadsTo) -> Self {
        let contract = search.machine.subject.task.contract();
        let fairness = graph
            .calls
            .iter()
            .map(|(action, _)| claim.fairness.of(contract.action(*action).0));
        let fairness: Vec<_> = fairness.collect();
        let conditions = fairness.iter().map(|it| it.unwrap_or(Fairness::Weak));
        let mut checker = Self {
            search,
            graph,
            fair_graph: FairGraph::new(conditions.collect()),
            fairness,
        };
        for node in 0..graph.expanded as u32 {
            let edges = checker.edges_from(node);
            // A step that leaves the bounds counts, so the edge of the bounds is no place to rest.
            let mut enabled: Vec<_> = edges
                .iter()
                .filter_map(|&edge| checker.condition(edge))
                .collect();
            enabled.sort_unstable();
            enabled.dedup();
            checker.fair_graph.add_node(&enabled);
            for &edge in edges
                .iter()
                .filter(|edge| (edge.to as usize) < graph.expanded)
            {
                let taken = checker.condition(edge);
                checker.fair_graph.add_edge(node, edge.to, taken.as_slice());
            }
        }
        checker
    }

    fn check(&self, property: usize, args: &[Value]) -> Result<(), Box<Decided>> {
        let (mut is_waiting, mut starts) = (Vec::new(), Vec::new());
        for node in 0..self.graph.expanded as u32 {
            let waits =
                self.graph.is_inside(node) && !self.holds(Formula::Claim(property), args, node)?;
            if waits && self.holds(Formula::Whenever(property), args, node)? {
                starts.push(node);
            }
            is_waiting.push(waits);
        }
        match self
            .fair_graph
            .fair_cycle(&starts, |node| is_waiting[node as usize])
        {
            Some(lasso) => Err(Box::new(Decided::Violated(Some(self.behaviour(&lasso))))),
            None => Ok(()),
        }
    }

    fn holds(&self, formula: Formula, args: &[Value], node: u32) -> Result<bool, Box<Decided>> {
        let holds = self
            .search
            .machine
            .oracle
            .holds(formula, args, self.graph.observation(node));
        holds.map_err(|error| {
            let way = self.graph.behaviour(self.search, node, &[]);
            Box::new(Decided::Halted(ill_typed(&error), Some(way)))
        })
    }

    fn behaviour(&self, lasso: &Lasso) -> Behaviour {
        let nodes: Vec<_> = lasso.path.iter().chain(&lasso.cycle).copied().collect();
        let between = |from: u32, to: u32| {
            let edges = self.edges_from(from).iter().filter(|edge| edge.to == to);
            edges
                .max_by_key(|&&edge| self.condition(edge).is_some())
                .copied()
        };
        let edges: Vec<_> = nodes
            .windows(2)
            .filter_map(|pair| between(pair[0], pair[1]))
            .collect();
        let mut behaviour = self.graph.behaviour(self.search, nodes[0], &edges);
        behaviour.loop_start = Some(behaviour.steps.len().saturating_sub(lasso.cycle.len()));
        let closing = between(nodes[nodes.len() - 1], lasso.cycle[0]);
        behaviour.closing = closing.map(|edge| self.graph.step(self.search, edge));
        behaviour
    }

    /// The fairness condition that a step meets. Conditions are numbered as the calls are.
    fn condition(&self, edge: Edge) -> Option<u32> {
        // A step may change only what a binding leaves unmapped.
        let is_progress = self.graph.is_visible(edge) || !self.search.machine.subject.shows_all();
        let is_fair = self.fairness[edge.call as usize].is_some() && is_progress;
        is_fair.then_some(edge.call)
    }

    fn edges_from(&self, node: u32) -> &'a [Edge] {
        let edges = &self.graph.edges;
        let start = edges.partition_point(|edge| edge.from < node);
        let length = edges[start..]
            .iter()
            .take_while(|edge| edge.from == node)
            .count();
        &edges[start..start + length]
    }
}
