//! Finds where a fork's searches start. Some of a system's start from states of its traces, which
//! the fork does not have, so each gets states from the fork's own.
//!
//! The first start is one from which alone the reference finishes a small search and earns every
//! property of those bounds. Then, for each mutant that should violate one of them and does not yet,
//! comes a start from which it does: a state in which a recording catches it is the likeliest.

use board::{PropertyReport, Verdict};
use task::fork::{Starts, starts_in_a_trace};
use task::formulas::Formula;
use task::properties::{Expect, Start};
use task::trace::Trace;
use task::{Submission, Task};
use tla_check::Symbols;

use super::mutants::{Caught, Place};
use crate::Builtin;
use crate::score::Extent;

/// The most observations that a search may have, for each of its starts.
const OBSERVATIONS: usize = 2_000;
/// The most states that are tried as a first start, and how many that will do are compared.
const TRIED: usize = 150;
const COMPARED: usize = 4;
/// The most states that are tried for one mutant.
const TRIED_FOR_MUTANT: usize = 30;
/// No start adds a trace to this many.
const MOST_TRACES: usize = 12;

/// For each set of bounds whose search starts in a trace, the system's other starts.
pub(super) fn wanted(task: &Task) -> Starts {
    let mut wanted = Starts::new();
    for (name, bounds) in &task.properties.bounds {
        if starts_in_a_trace(bounds) {
            let others = bounds
                .start
                .iter()
                .filter(|it| matches!(it, Start::Init(_)));
            wanted.insert(name.clone(), others.cloned().collect());
        }
    }
    wanted
}

/// Searches from recorded states. Each search changes the task's traces and starts.
pub(super) struct Finder<'a> {
    pub(super) task: Task,
    pub(super) traces: &'a [Trace],
    /// The traces that are scored. A start in another one adds it, unless it is among the `examples`.
    pub(super) scored: Vec<usize>,
    pub(super) examples: Vec<usize>,
}

impl Finder<'_> {
    /// Adds recorded states to each of the `starts`.
    pub(super) fn complete(
        &mut self,
        starts: &mut Starts,
        mutants: &[Caught],
    ) -> Result<(), String> {
        for (name, starts) in starts {
            let bounds = self.task.properties.bounds.get_index_of(name);
            let bounds = bounds.expect("one of the task's");
            let first = self.first(bounds).ok_or_else(|| {
                format!("from no recorded state does the reference earn the properties of the bounds `{name}`")
            })?;
            let mut places = vec![first];
            for mutant in mutants {
                for property in &mutant.violates {
                    places.extend(self.exposing(bounds, &places, mutant, property));
                }
            }
            starts.extend(places.iter().map(|place| self.start(*place)));
        }
        Ok(())
    }

    /// Of some states from which the reference earns every property, the one with the largest search.
    fn first(&mut self, bounds: usize) -> Option<Place> {
        let candidates = self.candidates(bounds).into_iter().take(TRIED);
        let fit =
            candidates.filter_map(|place| Some((self.size_if_earned(bounds, &[place])?, place)));
        fit.take(COMPARED).max().map(|(_, place)| place)
    }

    /// One more start, if the mutant needs one to violate this property of these bounds.
    fn exposing(
        &mut self,
        bounds: usize,
        places: &[Place],
        mutant: &Caught,
        property: &str,
    ) -> Option<Place> {
        let list = &self.task.properties.list;
        properties(&self.task, bounds)
            .map(|at| &list[at])
            .find(|it| it.name.text == property && it.expect == Expect::Holds)?;
        let violates = |finder: &mut Self, places: &[Place]| {
            let reports = finder.search(bounds, places, &mutant.spec, &|name| name == property);
            reports.iter().any(PropertyReport::is_violated)
        };
        if violates(self, places) {
            return None;
        }
        let may_add = self.scored.len() < MOST_TRACES;
        let constants = &self.task.bounds_constants[bounds];
        let mut candidates = mutant.places.clone();
        candidates.retain(|(trace, _)| {
            let is_usable =
                self.scored.contains(trace) || (may_add && !self.examples.contains(trace));
            is_usable && task::same_values(&self.traces[*trace].constants, constants)
        });
        candidates.sort_by_key(|(trace, _)| !self.scored.contains(trace));
        let mut candidates = candidates.into_iter().take(TRIED_FOR_MUTANT);
        let found = candidates.find(|&place| {
            violates(self, &[place]) && self.size_if_earned(bounds, &[places[0], place]).is_some()
        })?;
        if !self.scored.contains(&found.0) {
            self.scored.push(found.0);
        }
        Some(found)
    }

    /// The scored states that are inside the bounds, first those from which a witness is still to be
    /// reached. Neighbours are alike, so they come in a scattered order.
    fn candidates(&self, bounds: usize) -> Vec<Place> {
        let (symbols, constants) = (Symbols::new(), &self.task.bounds_constants[bounds]);
        let Ok(oracle) = self.task.oracle(constants, &symbols) else {
            return Vec::new();
        };
        let witnesses = Vec::from_iter(properties(&self.task, bounds).map(Formula::Witness));
        let mut found = Vec::new();
        let fits = |at: &&usize| task::same_values(&self.traces[**at].constants, constants);
        for &trace in self.scored.iter().filter(fits) {
            for (recorded, state) in self.traces[trace].observations(&symbols) {
                let holds = |formula| oracle.holds(formula, &[], &state) == Ok(true);
                if holds(Formula::Constraint(bounds)) {
                    let is_witness = witnesses.iter().all(|witness| holds(*witness));
                    let scattered = (found.len() as u32).reverse_bits();
                    found.push((is_witness, scattered, (trace, recorded.line)));
                }
            }
        }
        found.sort_unstable();
        Vec::from_iter(found.into_iter().map(|(.., place)| place))
    }

    /// The observations of the reference's search from these states, if it earns every property.
    fn size_if_earned(&mut self, bounds: usize, places: &[Place]) -> Option<u64> {
        let list = &self.task.properties.list;
        let names =
            Vec::from_iter(properties(&self.task, bounds).map(|at| list[at].name.text.clone()));
        let reference = self.task.reference().clone();
        let reports = self.search(bounds, places, &reference, &|name| {
            names.iter().any(|it| it == name)
        });
        let earns_all = reports.iter().all(|it| it.outcome.verdict == Verdict::Pass);
        earns_all.then(|| reports.iter().map(|it| it.observations).max().unwrap_or(0))
    }

    fn search(
        &mut self,
        bounds: usize,
        places: &[Place],
        spec: &Submission,
        properties: &dyn Fn(&str) -> bool,
    ) -> Vec<PropertyReport> {
        // Without the rest of a trace, the witnesses must be reached on the way or in the search.
        let beginning = |&(trace, line): &Place| {
            let mut beginning = self.traces[trace].clone();
            beginning.states.retain(|state| state.line <= line);
            beginning
        };
        self.task.traces = places.iter().map(beginning).collect();
        self.task.properties.bounds[bounds].start =
            places.iter().map(|it| self.start(*it)).collect();
        let extent = Extent {
            properties,
            observations: OBSERVATIONS * places.len(),
            ..Extent::PROPERTIES
        };
        let report = extent.score(&self.task, spec, &Builtin);
        report.invariants.properties
    }

    fn start(&self, (trace, line): Place) -> Start {
        let trace = self.traces[trace].name().to_owned();
        Start::Recorded { trace, line }
    }
}

/// The positions of the properties that have these bounds.
fn properties(task: &Task, bounds: usize) -> impl Iterator<Item = usize> {
    let all = &task.properties;
    (0..all.list.len())
        .filter(move |&at| all.bounds.get_index_of(&all.list[at].bounds.text) == Some(bounds))
}
