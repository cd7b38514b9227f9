//! Seeded walks of the reference under one choice of constants.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde_json::Value as Json;
use task::manifest::Scenario;
use task::same_values;
use task::trace::decode;
use task::walks::Arrival;
use tla_check::{Random, Value, Watcher};

use super::routes::Routes;
use super::style::{Habit, Postponed, Style};

use crate::limits;
use crate::machine::{Halt, Machine, State, stop_if, weight};

/// What a call costs besides its evaluation, in evaluation steps.
pub(super) const CALL_COST: u64 = 30;
/// The most successors of one call that are looked at.
pub(super) const SUCCESSORS: usize = 64;

/// Exploring ends early once this many calls, and as many as came before, have found no new branch.
const PATIENCE: u64 = 8_000;
/// A route that this many calls have taken is passed over every other time.
const WELL_TRODDEN: usize = 16;

pub(super) struct Walker<'a> {
    pub(super) machine: &'a Machine<'a>,
    watcher: &'a Watcher,
    pub(super) random: Random,
    /// Each state that was met, with the first way to it.
    pub(super) nodes: IndexMap<State, Arrival<Value>, FxBuildHasher>,
    /// The nodes before this one are initial or recorded.
    pub(super) roots: usize,
    pub(super) routes: Routes,
    /// Where a branch was first taken, and where that led, each with the branch.
    landmarks: Vec<(usize, u32)>,
    pub(super) habits: Vec<Habit>,
    pub(super) calls: u64,
    calls_at_last_find: u64,
    /// The first error of the reference.
    pub(super) halt: Option<Halt>,
}

impl<'a> Walker<'a> {
    /// Starts with `Init` and the recordings that have these constants.
    pub(super) fn new(machine: &'a Machine<'a>, watcher: &'a Watcher, constants: &[Json]) -> Self {
        let (task, symbols) = (machine.subject.task, &machine.subject.symbols);
        let mut walker = Self {
            machine,
            watcher,
            random: Random::new(limits::WALK_SEED),
            nodes: IndexMap::default(),
            roots: 0,
            routes: Routes::default(),
            landmarks: Vec::new(),
            habits: vec![Habit::default(); task.contract().actions.len()],
            calls: 0,
            calls_at_last_find: 0,
            halt: None,
        };
        let initial = &machine.initial[0];
        walker.meet(initial.clone(), || Arrival::Init);
        let mut windows = Vec::new();
        for (trace, recording) in task.traces.iter().enumerate() {
            recording
                .windows()
                .for_each(|(_, call, _)| walker.habits[call.action].recorded += 1);
            if !same_values(&recording.constants, constants) {
                continue;
            }
            let mut before = 0;
            for (state, (recorded, observation)) in recording.observations(symbols).enumerate() {
                windows.extend(recorded.call.as_ref().map(|call| (before, call)));
                before = walker.meet(machine.reset(initial, &observation), || Arrival::Recorded {
                    trace,
                    state,
                });
            }
        }
        walker.roots = walker.nodes.len();
        for (node, call) in windows {
            walker.attempt(node, call.action, &decode::<Vec<_>>(&call.args, symbols));
        }
        walker
    }

    pub(super) fn state(&self, node: usize) -> &State {
        self.nodes.get_index(node).expect("a node").0
    }

    /// Looks for new routes, mostly by going on from where rare branches were taken.
    pub(super) fn explore(&mut self, budget: u64) {
        let end = self.spent() + budget;
        // Large states are slow, and seldom take a route that small ones cannot.
        let weights = (0..self.roots).map(|node| weight(self.state(node)));
        let largest = weights.max().unwrap_or(0);
        let heaviest = 2 * largest + 3 * weight(self.state(0)) + 100;
        while self.spent() < end && self.calls < 2 * self.calls_at_last_find + PATIENCE {
            let (mut node, mut style) =
                (self.start(), Style::random(&self.habits, &mut self.random));
            self.calls += 1;
            for _ in 0..style.length {
                match self.step(node, &mut style) {
                    Some((_, next)) if weight(self.state(next)) <= heaviest => node = next,
                    _ => break,
                }
            }
        }
    }

    /// Makes a scenario's calls from `Init`, for as long as each is possible. Returns the node and
    /// the action of each that was made.
    pub(super) fn follow(&mut self, scenario: &Scenario) -> Vec<(usize, usize)> {
        let (subject, mut node) = (self.machine.subject, 0);
        let made = scenario.calls.iter().map_while(|call| {
            let action = subject.task.contract().actions.get_index_of(&call.action)?;
            let args: Vec<_> = decode(&call.args, &subject.symbols);
            let observation = self.machine.observe(self.state(node));
            let is_in_domain = self.arguments(action, &observation).contains(&args);
            let (next, _) = is_in_domain.then(|| self.attempt(node, action, &args))??;
            Some((std::mem::replace(&mut node, next), action))
        });
        made.collect()
    }

    pub(super) fn spent(&self) -> u64 {
        self.machine.spent() + self.calls * CALL_COST
    }

    fn start(&mut self) -> usize {
        if self.landmarks.is_empty() || self.random.below(4) == 0 {
            return self.random.below(self.roots);
        }
        let drawn = (0..3).map(|_| self.landmarks[self.random.below(self.landmarks.len())]);
        drawn
            .min_by_key(|&(_, branch)| self.routes.counts[branch as usize])
            .map_or(0, |(node, _)| node)
    }

    /// Takes one step, and returns its action and where it leads.
    pub(super) fn step(&mut self, node: usize, style: &mut Style) -> Option<(usize, usize)> {
        let observation = self.machine.observe(self.state(node));
        style.advance();
        self.try_postponed(node, &observation, style);
        let (mut weights, mut passed_over) = (style.weights.clone(), None);
        while let Some(action) = Style::draw(&mut weights, &mut self.random) {
            let mut choices = self.arguments(action, &observation);
            self.habits[action].tried += 1;
            for _ in 0..choices.len().min(4) {
                let args = choices.swap_remove(self.random.below(choices.len()));
                let Some((next, route_count)) = self.attempt(node, action, &args) else {
                    continue;
                };
                self.habits[action].enabled += 1;
                let is_postponed = style.postpones(action, &args, &mut self.random);
                let is_dull = next == node
                    || route_count > WELL_TRODDEN
                        && passed_over.is_none()
                        && self.random.below(2) == 1;
                if !is_dull && !is_postponed {
                    return Some((action, next));
                }
                if !is_postponed || passed_over.is_none() {
                    passed_over = Some((action, next));
                }
                if !is_postponed {
                    break;
                }
            }
        }
        passed_over
    }

    /// Sees which route one of the postponed calls would take by now.
    fn try_postponed(&mut self, node: usize, observation: &State, style: &Style) {
        let drawn = self.random.below(style.postponed.len());
        if let Some(Postponed { action, args, .. }) = style.postponed.get(drawn)
            && self.arguments(*action, observation).contains(args)
        {
            self.attempt(node, *action, args);
        }
    }

    pub(super) fn arguments(&mut self, action: usize, observation: &State) -> Vec<Vec<Value>> {
        let choices = self.machine.oracle.arguments(action, observation);
        let choices = choices.unwrap_or_default();
        self.calls += 1 + choices.len() as u64 / 8;
        choices
    }

    /// Makes one call. If it is enabled, returns where it leads and how many took its route.
    pub(super) fn attempt(
        &mut self,
        node: usize,
        action: usize,
        args: &[Value],
    ) -> Option<(usize, usize)> {
        self.calls += 1;
        if self.machine.is_out_of_scope(action, args, self.state(node)) {
            return None;
        }
        let mut reached = Vec::new();
        let outcome = self
            .machine
            .successors(action, args, [self.state(node)], |next| {
                reached.push(State::from(next));
                stop_if(reached.len() == SUCCESSORS)
            });
        let sightings = self.watcher.take();
        if let Err(halt) = outcome {
            self.halt.get_or_insert(halt);
            return None;
        }
        let rarity = self.routes.note(node, action, &sightings);
        let next = reached.get(self.random.below(reached.len())).cloned();
        let next = next.map(|state| {
            self.meet(state, || Arrival::Step {
                from: node,
                action,
                args: args.to_vec(),
            })
        });
        if rarity.is_new_branch {
            self.calls_at_last_find = self.calls;
            self.landmarks.push((node, rarity.branch));
            self.landmarks.extend(next.map(|it| (it, rarity.branch)));
        }
        Some((next?, rarity.route_count))
    }

    fn meet(&mut self, state: State, arrival: impl FnOnce() -> Arrival<Value>) -> usize {
        let entry = self.nodes.entry(state);
        let node = entry.index();
        entry.or_insert_with(arrival);
        node
    }
}
