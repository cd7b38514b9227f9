//! The exhaustive search. Workers expand states, and this takes in their reports one state at a
//! time, in the order of the queue; every decision is made here, and so is the same on every run.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{PoisonError, RwLock};

use super::expand::Expander;
use super::outcome::{Outcome, Statistics, Verdict, keep_printed};
use super::plan::Plan;
use super::replay;
use super::report::{Event, Report};
use super::seen::Seen;
use super::store::Store;
use super::workers::Workers;
use crate::limits::{MAX_EDGES, MAX_QUEUE_BYTES};
use crate::liveness::StepGraph;

/// Temporal properties are also checked at this many states and at each eightfold of it, so that
/// a violation is found even if the search would never end.
const FIRST_LIVENESS_CHECK: u32 = 1 << 14;

pub(super) struct Search<'a> {
    plan: &'a Plan<'a>,
    seen: &'a RwLock<Seen>,
    max_states: u64,
    store: Store,
    graph: StepGraph,
    initial_states: u32,
    /// The state whose successors come next; absent while the initial states come.
    parent: Option<u32>,
    /// The level of those successors, and the first state that has it.
    level: u32,
    level_start: u32,
    queue_bytes: u64,
    next_liveness_check: u32,
    statistics: Statistics,
    printed: Vec<String>,
}

/// Why the search ended, and the behaviour that shows it.
struct End {
    verdict: Verdict,
    path: Vec<u32>,
    /// A state after the path that has not been stored.
    last: Option<Vec<u8>>,
    loops_to: Option<usize>,
}

impl From<Verdict> for End {
    fn from(verdict: Verdict) -> End {
        End {
            verdict,
            path: Vec::new(),
            last: None,
            loops_to: None,
        }
    }
}

impl<'a> Search<'a> {
    pub(super) fn new(plan: &'a Plan<'a>, seen: &'a RwLock<Seen>, max_states: u64) -> Self {
        Search {
            plan,
            seen,
            max_states: max_states.min(u64::from(u32::MAX - 1)),
            store: Store::default(),
            graph: StepGraph::default(),
            initial_states: 0,
            parent: None,
            level: 1,
            level_start: 0,
            queue_bytes: 0,
            next_liveness_check: FIRST_LIVENESS_CHECK,
            statistics: Statistics::default(),
            printed: Vec::new(),
        }
    }

    pub(super) fn run(
        mut self,
        workers: &Workers,
        progress: &mut dyn FnMut(&Statistics),
    ) -> Outcome {
        let mut expander = Expander::new(self.plan, self.max_states);
        let mut end = match self.start(&mut expander) {
            Break(end) => end,
            Continue(()) => self.explore(workers, &mut expander, progress),
        };
        if matches!(end.verdict, Verdict::Ok | Verdict::Bounded) {
            end = self.check_liveness().break_value().unwrap_or(end);
        }
        let fingerprints: Vec<u64> = end
            .path
            .iter()
            .map(|&it| self.store.fingerprint(it))
            .collect();
        let mut states = replay::states(self.plan, &fingerprints);
        let is_whole = states.len() == fingerprints.len();
        states.extend(
            end.last
                .filter(|_| is_whole)
                .map(|it| expander.decode(&mut &it[..])),
        );
        // A search that stops halfway through a state's successors has not counted them yet.
        let generated = &mut self.statistics.generated_states;
        *generated = self.statistics.distinct_states.max(*generated);
        Outcome {
            verdict: end.verdict,
            trace: replay::trace(self.plan, states, end.loops_to.filter(|_| is_whole)),
            statistics: self.statistics,
            printed: self.printed,
            warnings: Vec::new(),
        }
    }

    fn start(&mut self, expander: &mut Expander) -> ControlFlow<End> {
        let (plan, mut flow) = (self.plan, Continue(()));
        let result = plan.evaluator(0).initial_states(&plan.init, |state| {
            self.statistics.generated_states += 1;
            let report = expander.initial(
                state,
                &self.seen.read().unwrap_or_else(PoisonError::into_inner),
            );
            flow = self.take_in(report);
            if flow.is_break() {
                Break(())
            } else {
                Continue(())
            }
        });
        // What was printed after the last initial state is in no report.
        keep_printed(&mut self.printed, plan.model.runtime.printed.take());
        self.initial_states = self.store.len();
        (self.parent, self.level, self.level_start) = (Some(0), 2, self.store.len());
        result.map_or_else(|error| Break(Verdict::from(error).into()), |()| flow)
    }

    fn explore(
        &mut self,
        workers: &Workers,
        expander: &mut Expander,
        progress: &mut dyn FnMut(&Statistics),
    ) -> End {
        loop {
            let chunks = self.store.take(workers.batch_size());
            if chunks.is_empty() {
                return Verdict::Ok.into();
            }
            for report in workers.expand(chunks, expander, self.seen) {
                if let Break(end) = self.take_in(report) {
                    return end;
                }
            }
            progress(&self.statistics);
        }
    }

    fn take_in(&mut self, report: Report) -> ControlFlow<End> {
        let mut seen = self.seen.write().unwrap_or_else(PoisonError::into_inner);
        let mut letters = report.letters.chunks(self.plan.letter_length());
        seen.warm(report.events.iter().filter_map(Event::fingerprint));
        let (mut bytes, mut newest) = (&report.bytes[..], None);
        for event in report.events {
            match event {
                Event::State {
                    fingerprint,
                    length,
                } => {
                    let state;
                    (state, bytes) = bytes.split_at(length);
                    newest = self.add(&mut seen, fingerprint, state)?.then_some(state);
                }
                Event::Violation(verdict) => {
                    if let Some(state) = newest {
                        return Break(self.fault(*verdict, Some(state.to_vec())));
                    }
                }
                Event::Step(target) => self
                    .graph
                    .add_step(target, letters.next().unwrap_or_default()),
                Event::StepToNew(target) => {
                    // A view that reads more than the state may not give the same value twice.
                    let target = seen.number(target).or(self.parent).unwrap_or(0);
                    self.graph
                        .add_step(target, letters.next().unwrap_or_default());
                }
                Event::PrintedIfNew(_) if newest.is_none() => {}
                Event::Printed(lines) | Event::PrintedIfNew(lines) => {
                    keep_printed(&mut self.printed, lines);
                }
                Event::Exit => return Break(Verdict::Ok.into()),
                Event::Stop(fault) => return Break(self.fault(fault.0, fault.1)),
                Event::Expanded { generated, length } => self.advance(generated, length)?,
            }
        }
        Continue(())
    }

    /// Whether the state is new.
    fn add(&mut self, seen: &mut Seen, fingerprint: u64, bytes: &[u8]) -> ControlFlow<End, bool> {
        if seen.contains(fingerprint) {
            return Continue(false);
        }
        if self.statistics.distinct_states >= self.max_states
            || self.queue_bytes > MAX_QUEUE_BYTES
            || self.graph.steps() > MAX_EDGES / 2
        {
            return Break(Verdict::Bounded.into());
        }
        seen.insert(fingerprint, self.store.len());
        self.store.add(fingerprint, self.parent, self.level, bytes);
        self.queue_bytes += bytes.len() as u64;
        self.statistics.distinct_states += 1;
        self.statistics.queued_states += 1;
        self.statistics.depth = self.level;
        Continue(true)
    }

    /// Moves on to the successors of the next state in the queue.
    fn advance(&mut self, generated: u64, length: usize) -> ControlFlow<End> {
        self.statistics.generated_states += generated;
        self.statistics.queued_states -= 1;
        self.queue_bytes -= length as u64;
        let expanded = self.parent.map_or(0, |parent| parent + 1);
        self.parent = Some(expanded);
        if expanded == self.level_start {
            (self.level, self.level_start) = (self.level + 1, self.store.len());
        }
        if self.plan.temporal_claims().is_empty() {
            return Continue(());
        }
        self.graph.end_state();
        if expanded == self.next_liveness_check {
            self.next_liveness_check = expanded.saturating_mul(8);
            self.check_liveness()?;
        }
        Continue(())
    }

    fn fault(&self, verdict: Verdict, last: Option<Vec<u8>>) -> End {
        let path = self
            .parent
            .map(|it| self.store.path_to(it))
            .unwrap_or_default();
        End {
            verdict,
            path,
            last,
            loops_to: None,
        }
    }

    fn check_liveness(&self) -> ControlFlow<End> {
        for (claim, violation) in self.plan.temporal_claims() {
            match self
                .graph
                .behaviour(self.initial_states, &self.plan.formulas, *violation)
            {
                Ok(None) => {}
                Ok(Some(lasso)) => {
                    let (path, loops_to) = replay::without_stuttering(lasso);
                    let verdict = Verdict::Liveness(claim.clone());
                    return Break(End {
                        verdict,
                        path,
                        last: None,
                        loops_to: Some(loops_to),
                    });
                }
                Err(error) => return Break(Verdict::from(error.at(claim.span)).into()),
            }
        }
        Continue(())
    }
}
