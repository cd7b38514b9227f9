//! A worker's job: to find the successors of queued states and check them.
//! It only reads the table of known states, and reports in a form that any thread can take.

use std::ops::ControlFlow::{Break, Continue};

use rustc_hash::FxHashSet;

use super::outcome::Verdict;
use super::plan::Plan;
use super::store::{Chunk, Known};
use crate::error::Result;
use crate::liveness::has_bit;
use crate::value::{Decoder, Value, encode};

/// What came of a chunk, in the order in which it was found.
#[derive(Default)]
pub(super) struct Report {
    pub(super) events: Vec<Event>,
    /// The new states, one after another.
    pub(super) bytes: Vec<u8>,
    /// The letters of the steps, one after another.
    pub(super) letters: Vec<u64>,
    pub(super) printed: Vec<String>,
}

pub(super) enum Event {
    /// A successor that may be new, and the length of its bytes.
    State { fingerprint: u64, length: usize },
    /// A fault of the state just before. It counts only if that state proves to be new.
    Violation(Box<Verdict>),
    /// A step, for the graph of a temporal property.
    Step { target: u64 },
    /// A fault that ends the search, and the successor in which it shows, if any.
    Stop(Box<(Verdict, Option<Vec<u8>>)>),
    /// The end of one queued state's successors, with the length of its own bytes.
    Expanded { generated: u64, length: usize },
}

pub(super) struct Expander<'a> {
    plan: &'a Plan<'a>,
    decoder: Decoder,
    /// The states reported since the table was last brought up to date.
    reported: FxHashSet<u64>,
    /// The targets of the steps from the state at hand.
    targets: FxHashSet<u64>,
    /// The state predicates that hold in the state at hand.
    predicates: Vec<u64>,
    report: Report,
}

impl<'a> Expander<'a> {
    pub(super) fn new(plan: &'a Plan<'a>) -> Expander<'a> {
        Expander {
            plan,
            decoder: Decoder::new(&plan.model.program.symbols),
            reported: FxHashSet::default(),
            targets: FxHashSet::default(),
            predicates: Vec::new(),
            report: Report::default(),
        }
    }

    /// To be called when the table has taken in every report so far.
    pub(super) fn forget_reported(&mut self) {
        self.reported.clear();
    }

    pub(super) fn decode(&mut self, bytes: &mut &[u8]) -> Vec<Value> {
        let variables = self.plan.model.variables().iter();
        variables.map(|_| self.decoder.decode(bytes)).collect()
    }

    pub(super) fn initial(&mut self, state: &[Value], known: &Known) -> Report {
        if let Err(verdict) = self.arrive(None, state, 1, known) {
            self.stop(verdict, Some(state));
        }
        self.forget_reported();
        self.finish()
    }

    pub(super) fn expand(&mut self, chunk: &Chunk, known: &Known) -> Report {
        let mut bytes = &chunk.bytes[..];
        for &level in &chunk.levels {
            let before = bytes.len();
            let state = self.decode(&mut bytes);
            let (generated, is_over) = self.successors(&state, level, known);
            if is_over {
                break;
            }
            let length = before - bytes.len();
            self.report
                .events
                .push(Event::Expanded { generated, length });
        }
        self.finish()
    }

    fn finish(&mut self) -> Report {
        self.report.printed = self.plan.model.runtime.printed.take();
        std::mem::take(&mut self.report)
    }

    /// The number of successors, and whether a fault has been reported.
    fn successors(&mut self, state: &[Value], level: u32, known: &Known) -> (u64, bool) {
        let plan = self.plan;
        let (mut generated, mut is_over) = (0, false);
        let result = self.stutter(state, level).and_then(|()| {
            plan.evaluator(level)
                .successors(&plan.next, &[], state, |next| {
                    generated += 1;
                    let Err(verdict) = self.arrive(Some(state), next, level + 1, known) else {
                        return Continue(());
                    };
                    is_over = true;
                    self.stop(verdict, Some(next));
                    Break(())
                })
        });
        match result {
            Err(error) => self.stop(error.into(), None),
            Ok(()) if generated == 0 && plan.checks_deadlock => self.stop(Verdict::Deadlock, None),
            Ok(()) => return (generated, is_over),
        }
        (generated, true)
    }

    /// As in TLC, a state outside the constraints is checked but not kept.
    fn arrive(
        &mut self,
        before: Option<&[Value]>,
        state: &[Value],
        level: u32,
        known: &Known,
    ) -> Result<(), Verdict> {
        let plan = self.plan;
        if plan.admits(before, state, level)? {
            let fingerprint = plan.fingerprint(state, level)?;
            if !known.contains_key(&fingerprint) && self.reported.insert(fingerprint) {
                self.new_state(state, fingerprint, level);
            }
            if let Some(before) = before.filter(|_| !plan.temporal_claims().is_empty()) {
                self.step(before, state, fingerprint, level - 1)?;
            }
        } else {
            plan.judge_state(state, level)?;
        }
        before.map_or(Ok(()), |before| plan.judge_step(before, state, level - 1))
    }

    fn new_state(&mut self, state: &[Value], fingerprint: u64, level: u32) {
        let Report { events, bytes, .. } = &mut self.report;
        let start = bytes.len();
        state.iter().for_each(|value| encode(value, bytes));
        events.push(Event::State {
            fingerprint,
            length: bytes.len() - start,
        });
        if let Err(verdict) = self.plan.judge_state(state, level) {
            events.push(Event::Violation(Box::new(verdict)));
        }
    }

    fn stop(&mut self, verdict: Verdict, successor: Option<&[Value]>) {
        let bytes = successor.map(|state| {
            let mut bytes = Vec::new();
            state.iter().for_each(|value| encode(value, &mut bytes));
            bytes
        });
        self.report
            .events
            .push(Event::Stop(Box::new((verdict, bytes))));
    }

    /// Evaluates the state predicates of the temporal properties, and reports the stuttering step.
    fn stutter(&mut self, state: &[Value], level: u32) -> Result<()> {
        let plan = self.plan;
        if plan.temporal_claims().is_empty() {
            return Ok(());
        }
        self.targets.clear();
        self.predicates = vec![0; plan.letter_length()];
        mark_atoms(plan, state, None, level, &mut self.predicates)?;
        self.step(state, state, plan.fingerprint(state, level)?, level)
    }

    fn step(&mut self, state: &[Value], next: &[Value], target: u64, level: u32) -> Result<()> {
        if !self.targets.insert(target) {
            return Ok(());
        }
        let start = self.report.letters.len();
        self.report.letters.extend(&self.predicates);
        mark_atoms(
            self.plan,
            state,
            Some(next),
            level,
            &mut self.report.letters[start..],
        )?;
        self.report.events.push(Event::Step { target });
        Ok(())
    }
}

/// Sets the bits of the actions that hold on a step or, without one, of the state predicates.
fn mark_atoms(
    plan: &Plan,
    state: &[Value],
    next: Option<&[Value]>,
    level: u32,
    letter: &mut [u64],
) -> Result<()> {
    // `<<A>>_v` is false of a step that changes nothing, and only those atoms need another.
    let is_stutter = next.is_some_and(|next| std::ptr::eq(next, state));
    plan.evaluator(level).run(state, |machine| {
        machine.set_next(next.unwrap_or_default());
        for (index, atom) in plan.atoms.iter().enumerate() {
            if atom.is_action == next.is_some()
                && atom
                    .needs
                    .is_none_or(|other| !is_stutter && has_bit(letter, other))
                && atom.formula.truth(machine)?
            {
                letter[index / 64] |= 1 << (index % 64);
            }
        }
        Ok(())
    })
}
