//! Explores the machine breadth-first within one set of bounds, until each property has failed or
//! the states or the budget run out.

use board::Behaviour;
use rustc_hash::FxHashSet;
use task::InputError;
use task::formulas::Formula;
use task::properties::Claim;
use tla_check::Operator;

use super::graph::{Arrival, Edge, Graph, Node};
use super::liveness;
use super::passed::PassedSteps;
use super::request::{Decided, Decision, Search, ill_typed, is_witness};
use crate::limits;
use crate::machine::{Halt, Limit, State, States, Store, stop_if};

/// Liveness is checked whenever the graph has grown by this factor, so that a short lasso is found
/// early and the repeats cost little.
const LIVENESS_GROWTH: usize = 4;
/// Observations outside the bounds may be this many times the budget for those inside.
const OUTSIDE_FACTOR: usize = 4;

/// What is counted for an edge, which liveness holds in several forms.
const EDGE_BYTES: u64 = 48;

pub(crate) fn decide(search: &Search) -> Vec<Decision> {
    let mut explorer = Explorer {
        search,
        graph: Graph::default(),
        open: (0..search.properties.len()).collect(),
        decisions: search.all(Decided::Holds),
        inside: 0,
        store: Store::new(limits::SEARCH_BYTES),
        typed: search.typed_variables(),
        well_typed: FxHashSet::default(),
        passed: PassedSteps::new(search),
        spent_before: search.machine.spent(),
    };
    let ending = explorer.explore();
    explorer.check_liveness();
    for at in explorer.open.clone() {
        explorer.close(at, ending.clone());
    }
    explorer.decisions
}

struct Explorer<'a> {
    search: &'a Search<'a>,
    graph: Graph,
    /// The positions, among the search's properties, of those that are undecided.
    open: Vec<usize>,
    decisions: Vec<Decision>,
    /// The distinct observations inside the bounds.
    inside: usize,
    spent_before: u64,
    store: Store,
    /// The variables whose types are checked, until one is broken.
    typed: Vec<usize>,
    /// The fingerprints of the values that have passed, each with its variable.
    well_typed: FxHashSet<(usize, u64)>,
    passed: PassedSteps,
}

impl Explorer<'_> {
    /// Returns what becomes of the properties that are still open at the end.
    fn explore(&mut self) -> Decided {
        for (at, origin) in self.search.starts.iter().enumerate() {
            if let Err(halt) = self.meet(origin.state.clone(), Arrival::Start(at)) {
                return Decided::Halted(halt, None);
            }
        }
        let operators = self.search.machine.specialized(&self.search.actions);
        let mut next_liveness_check = 64;
        while self.graph.expanded < self.graph.nodes.len() && !self.open.is_empty() {
            if let Err(halt) = self.check_budgets() {
                return Decided::Halted(halt, None);
            }
            let node = self.graph.expanded as u32;
            if self.graph.is_inside(node)
                && let Err(halt) = self.expand(node, &operators)
            {
                let way = halt
                    .problem()
                    .map(|_| self.graph.behaviour(self.search, node, &[]));
                return Decided::Halted(halt, way);
            }
            self.graph.expanded += 1;
            if self.graph.expanded == next_liveness_check {
                self.check_liveness();
                next_liveness_check *= LIVENESS_GROWTH;
            }
        }
        Decided::Holds
    }

    /// The reference ends every search, so one that does not end is no pass.
    fn check_budgets(&self) -> Result<(), Halt> {
        let (graph, machine) = (&self.graph, self.search.machine);
        let spent = machine.spent() - self.spent_before;
        let outside = OUTSIDE_FACTOR * limits::OBSERVATIONS;
        let latest = || graph.nodes.keys().rev();
        if self.store.is_full() {
            Err(machine.too_large(self.store.limit(), latest()))
        } else if machine.has_hidden_variables()
            && let Some(limit) = Limit::on_cost(graph.nodes.len(), graph.observations.len(), spent)
        {
            Err(machine.too_large(limit, latest()))
        } else if self.inside > self.search.observations {
            Err(self.search.too_many_observations())
        } else if graph.observations.len() - self.inside > outside {
            Err(Halt::NotRun(format!(
                "the search does not end: the spec has more than the budget of {outside} observations just outside the bounds"
            )))
        } else if spent > limits::PHASE_STEPS {
            Err(Halt::out_of_steps(limits::PHASE_STEPS))
        } else {
            Ok(())
        }
    }

    /// `operators` are the definitions of the search's actions.
    fn expand(&mut self, node: u32, operators: &[Operator]) -> Result<(), Halt> {
        let machine = self.search.machine;
        let observation = self.graph.observation(node).clone();
        let from = machine.after_silent_steps(
            States::from_iter([self.graph.state(node).clone()]),
            &mut self.store,
        )?;
        // The number of each successor that has been met, or else the state itself.
        let mut reached: Vec<Result<usize, State>> = Vec::new();
        for (&action, operator) in self.search.actions.iter().zip(operators) {
            let choices = machine.oracle.arguments(action, &observation);
            for args in choices.map_err(|error| ill_typed(&error))? {
                machine.successors_by(operator, action, &args, &from, |next| {
                    reached.push(match self.graph.nodes.get_index_of(next) {
                        Some(known) => Ok(known),
                        None => {
                            let state = self.store.keep(next);
                            self.store.hold([&state]);
                            Err(state)
                        }
                    });
                    stop_if(self.store.is_full())
                })?;
                if self.store.is_full() {
                    return Err(machine.too_large(
                        self.store.limit(),
                        reached
                            .iter()
                            .filter_map(|it| it.as_ref().err())
                            .chain(self.graph.nodes.keys().rev()),
                    ));
                }
                if reached.is_empty() {
                    continue;
                }
                let call = self.graph.calls.insert_full((action, args)).0 as u32;
                for next in reached.drain(..) {
                    self.step(node, call, next)?;
                }
            }
        }
        Ok(())
    }

    fn step(&mut self, from: u32, call: u32, next: Result<usize, State>) -> Result<(), Halt> {
        // One call may reach a new state twice.
        let next = next.or_else(|state| self.graph.nodes.get_index_of(&state).ok_or(state));
        let to = next.as_ref().map_or(self.graph.nodes.len(), |&known| known) as u32;
        let edge = Edge { from, to, call };
        if let Err(state) = next {
            self.meet(state, Arrival::By(edge))?;
        }
        if from != to
            && self
                .open
                .iter()
                .any(|&at| matches!(self.search.claim(at), Claim::LeadsTo(_)))
        {
            self.graph.edges.push(edge);
            self.store.add(EDGE_BYTES);
        }
        if self.graph.is_visible(edge) {
            self.check_step(edge);
        }
        Ok(())
    }

    fn meet(&mut self, state: State, came: Arrival) -> Result<(), Halt> {
        let machine = self.search.machine;
        let mut seen = machine.observe(&state);
        if seen == state {
            seen = state.clone();
        }
        let entry = self.graph.observations.entry(seen.clone());
        let (observation, is_new) = (
            entry.index() as u32,
            matches!(entry, indexmap::map::Entry::Vacant(_)),
        );
        entry.or_insert(false);
        let node = self.graph.nodes.entry(state);
        let index = node.index() as u32;
        node.or_insert(Node { observation, came });
        if is_new {
            self.store.hold([&seen]);
            self.check_types(index);
            self.check_state(index);
            let is_inside =
                machine
                    .oracle
                    .holds(Formula::Constraint(self.search.bounds), &[], &seen);
            let is_inside = is_inside.map_err(|error| ill_typed(&error))?;
            self.graph.observations[observation as usize] = is_inside;
            self.inside += usize::from(is_inside);
        }
        Ok(())
    }

    fn check_types(&mut self, node: u32) {
        let (machine, seen) = (self.search.machine, self.graph.observation(node));
        let mut is_ill_typed = |at: usize| {
            self.well_typed.insert((at, seen[at].fingerprint()))
                && machine.oracle.holds(Formula::HasType(at), &[], seen) != Ok(true)
        };
        if let Some(variable) = self.typed.iter().copied().find(|&at| is_ill_typed(at)) {
            let way = self.graph.behaviour(self.search, node, &[]);
            self.close(
                self.search.properties.len(),
                Decided::IllTyped(Some((variable, way))),
            );
            self.typed.clear();
        }
    }

    fn check_state(&mut self, node: u32) {
        let (oracle, seen) = (
            &self.search.machine.oracle,
            self.graph.observation(node).clone(),
        );
        for position in (0..self.open.len()).rev() {
            let (at, property) = (
                self.open[position],
                self.search.properties[self.open[position]],
            );
            let is_witnessed = &mut self.decisions[at].is_witnessed;
            *is_witnessed = *is_witnessed || is_witness(property, self.search.machine, &seen);
            if let Claim::Always(_) = self.search.claim(at) {
                let holds = oracle.holds(Formula::Claim(property), &[], &seen);
                self.close_unless(at, holds, node, &[]);
            }
        }
    }

    fn check_step(&mut self, edge: Edge) {
        for position in (0..self.open.len()).rev() {
            let at = self.open[position];
            let [pre, post] = [edge.from, edge.to].map(|node| self.graph.observation(node));
            if matches!(self.search.claim(at), Claim::Step(_)) && self.passed.is_news(at, pre, post)
            {
                let claim = Formula::Claim(self.search.properties[at]);
                let holds = self
                    .search
                    .machine
                    .oracle
                    .holds_for_step(claim, &[], pre, post);
                self.close_unless(at, holds, edge.from, &[edge]);
            }
        }
    }

    fn check_liveness(&mut self) {
        for at in self.open.clone() {
            if let Claim::LeadsTo(claim) = self.search.claim(at) {
                let property = self.search.properties[at];
                if let Some(failure) = liveness::failure(self.search, &self.graph, property, claim)
                {
                    self.close(at, failure);
                }
            }
        }
    }

    fn close_unless(
        &mut self,
        at: usize,
        holds: Result<bool, InputError>,
        node: u32,
        further: &[Edge],
    ) {
        let way =
            || -> Option<Behaviour> { Some(self.graph.behaviour(self.search, node, further)) };
        match holds {
            Ok(true) => {}
            Ok(false) => self.close(at, Decided::Violated(way())),
            Err(error) => self.close(at, Decided::Halted(ill_typed(&error), way())),
        }
    }

    fn close(&mut self, at: usize, result: Decided) {
        self.open.retain(|&open| open != at);
        self.decisions[at].result = result;
        self.decisions[at].observations = self.inside;
    }
}
