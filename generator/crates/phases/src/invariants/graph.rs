//! The states that a search has met and the steps between them. A step is one action of the contract,
//! after any silent steps.

use board::{Behaviour, Step};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use tla_check::Value;

use super::request::Search;
use crate::evidence;
use crate::machine::State;

/// An action of the contract with its arguments.
pub(super) type Call = (usize, Vec<Value>);

#[derive(Default)]
pub(super) struct Graph {
    /// In breadth-first order, so that the way back through the parents is a shortest one.
    pub(super) nodes: IndexMap<State, Node, FxBuildHasher>,
    /// Each distinct observation, and whether it is inside the bounds.
    pub(super) observations: IndexMap<State, bool, FxBuildHasher>,
    pub(super) calls: IndexSet<Call, FxBuildHasher>,
    /// Grouped by the node that they leave. Only liveness needs them.
    pub(super) edges: Vec<Edge>,
    /// The nodes before this one have all their edges, if they are inside the bounds.
    pub(super) expanded: usize,
}

pub(super) struct Node {
    pub(super) observation: u32,
    pub(super) came: Arrival,
}

#[derive(Clone, Copy)]
pub(super) enum Arrival {
    /// The position of its origin in the search's starts.
    Start(usize),
    By(Edge),
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) call: u32,
}

impl Graph {
    pub(super) fn state(&self, node: u32) -> &State {
        self.nodes.get_index(node as usize).expect("a node").0
    }

    pub(super) fn observation(&self, node: u32) -> &State {
        let at = self.nodes[node as usize].observation as usize;
        self.observations.get_index(at).expect("an observation").0
    }

    pub(super) fn is_inside(&self, node: u32) -> bool {
        self.observations[self.nodes[node as usize].observation as usize]
    }

    /// Whether the step changes an observed variable.
    pub(super) fn is_visible(&self, edge: Edge) -> bool {
        self.nodes[edge.from as usize].observation != self.nodes[edge.to as usize].observation
    }

    /// A shortest behaviour that ends in `node`, continued along `further`.
    pub(super) fn behaviour(&self, search: &Search, mut node: u32, further: &[Edge]) -> Behaviour {
        let mut edges = Vec::new();
        let start = loop {
            match self.nodes[node as usize].came {
                Arrival::Start(start) => break start,
                Arrival::By(edge) => {
                    edges.push(edge);
                    node = edge.from;
                }
            }
        };
        let edges: Vec<_> = edges.iter().rev().chain(further).collect();
        let behaviour = evidence::behaviour(edges.len() + 1, evidence::BEHAVIOUR_PARTS, |at| {
            match at.checked_sub(1) {
                Some(before) => (
                    self.step(search, *edges[before]),
                    self.state(edges[before].to),
                ),
                None => {
                    let (machine, state) = (search.machine, self.state(node));
                    (machine.name_step(None, machine.name_state(state)), state)
                }
            }
        });
        Behaviour {
            origin: search.starts[start].place.clone(),
            ..behaviour
        }
    }

    pub(super) fn step(&self, search: &Search, edge: Edge) -> Step {
        let state = search.machine.name_state(self.state(edge.to));
        search
            .machine
            .name_step(Some(&self.calls[edge.call as usize]), state)
    }
}
