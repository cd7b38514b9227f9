//! A worker's job: to find the successors of queued states and check them.
//! It only reads the table of known states, and leaves every decision to the search.

use std::ops::ControlFlow::{self, Break, Continue};

use rustc_hash::FxHashSet;

use super::outcome::Verdict;
use super::parent::{Difference, Parent};
use super::plan::Plan;
use super::reads::NO_VARIABLE;
use super::report::{Event, Report};
use super::seen::Seen;
use super::steps::{Step, StepJudge};
use super::store::Chunk;
use crate::error::Result;
use crate::eval::Counts;

use crate::value::{Decoder, Encoder, Value};

/// How many successors are looked up together.
const GROUP: usize = 32;
/// How many recent successors are remembered. Most repeats are among them, and they fit the cache.
const RECENT: usize = 1 << 15;

pub(super) struct Expander<'a> {
    plan: &'a Plan<'a>,
    max_states: u64,
    decoder: Decoder,
    encoder: Encoder,
    /// Successors that have been found but not yet looked at, one after another.
    found: Vec<Value>,
    differences: Vec<Difference>,
    parent: Parent,
    /// The fingerprints of recent successors, each in the slot of its low bits.
    recent: Vec<u64>,
    /// The states reported since the table was last brought up to date.
    reported: FxHashSet<u64>,
    /// The targets of the steps from the state at hand.
    targets: FxHashSet<u64>,
    judge: StepJudge<'a>,
    report: Report,
}

impl<'a> Expander<'a> {
    pub(super) fn new(plan: &'a Plan<'a>, max_states: u64) -> Expander<'a> {
        Expander {
            plan,
            max_states,
            decoder: Decoder::new(&plan.model.program.symbols),
            encoder: Encoder::default(),
            found: Vec::new(),
            differences: Vec::new(),
            parent: Parent::default(),
            recent: vec![0; RECENT],
            reported: FxHashSet::default(),
            targets: FxHashSet::default(),
            judge: StepJudge::new(plan),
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

    pub(super) fn initial(&mut self, state: &[Value], seen: &Seen) -> Report {
        self.count(|counts| counts.generated += 1);
        if let Err(verdict) = self.arrive(None, state, Difference::of_initial(state), 1, seen) {
            self.stop(verdict, Some(state));
        }
        self.forget_reported();
        self.finish()
    }

    pub(super) fn expand(&mut self, chunk: &Chunk, seen: &Seen) -> Report {
        let mut bytes = &chunk.bytes[..];
        for &level in &chunk.levels {
            let before = bytes.len();
            let state = self.decode(&mut bytes);
            self.count(|counts| counts.queue = counts.queue.saturating_sub(1));
            let Some(generated) = self.successors(&state, level, seen) else {
                break;
            };
            let length = before - bytes.len();
            self.report_printed(Event::Printed);
            self.report
                .events
                .push(Event::Expanded { generated, length });
            if self.plan.model.runtime.registers.wants_exit.get() {
                self.report.events.push(Event::Exit);
                break;
            }
        }
        self.finish()
    }

    /// Keeps what `TLCGet` gives up to date.
    #[inline]
    fn count(&self, change: impl FnOnce(&mut Counts)) {
        let counts = &self.plan.model.runtime.registers.counts;
        if let Some(mut changed) = counts.get() {
            change(&mut changed);
            counts.set(Some(changed));
        }
    }

    fn finish(&mut self) -> Report {
        self.report_printed(Event::Printed);
        std::mem::take(&mut self.report)
    }

    #[inline]
    fn report_printed(&mut self, event: fn(Box<[String]>) -> Event) {
        let printed = &self.plan.model.runtime.printed;
        if !printed.borrow().is_empty() {
            self.report.events.push(event(printed.take().into()));
        }
    }

    /// The number of successors, unless a fault has been reported.
    fn successors(&mut self, state: &[Value], level: u32, seen: &Seen) -> Option<u64> {
        let plan = self.plan;
        let (mut generated, mut flow) = (0, Continue(()));
        // A register must be set and read in the order in which TLC would.
        let group = if plan.model.program.is_sequential {
            1
        } else {
            GROUP
        };
        self.parent.set(state);
        let result = self.start_from(state, level, seen).and_then(|()| {
            plan.successors(state, level, &mut |next| {
                generated += 1;
                self.count(|counts| counts.generated += 1);
                let difference = self.parent.difference(next);
                let slot = &mut self.recent[difference.fingerprint as usize % RECENT];
                if plan.skips_repeats
                    && std::mem::replace(slot, difference.fingerprint) == difference.fingerprint
                {
                    return flow;
                }
                self.found.extend_from_slice(next);
                self.differences.push(difference);
                if self.differences.len() >= group {
                    flow = self.look_at_found(state, level, seen);
                }
                flow
            })
        });
        if flow.is_break() || self.look_at_found(state, level, seen).is_break() {
            return None;
        }
        match result {
            Err(error) => self.stop(error.into(), None),
            Ok(()) if generated == 0 && plan.checks_deadlock => self.stop(Verdict::Deadlock, None),
            Ok(()) => return Some(generated),
        }
        None
    }

    fn look_at_found(&mut self, before: &[Value], level: u32, seen: &Seen) -> ControlFlow<()> {
        let mut found = std::mem::take(&mut self.found);
        let states = found.chunks_exact(before.len().max(1));
        let mut differences = std::mem::take(&mut self.differences);
        seen.warm(differences.iter().map(|it| it.fingerprint));
        for (state, &difference) in states.zip(&differences) {
            if let Err(verdict) = self.arrive(Some(before), state, difference, level + 1, seen) {
                self.stop(verdict, Some(state));
                return Break(());
            }
        }
        found.clear();
        differences.clear();
        (self.found, self.differences) = (found, differences);
        Continue(())
    }

    /// As in TLC, a state outside the constraints is checked but not kept.
    fn arrive(
        &mut self,
        before: Option<&[Value]>,
        state: &[Value],
        Difference {
            fingerprint: own_fingerprint,
            changed,
        }: Difference,
        level: u32,
        seen: &Seen,
    ) -> Result<(), Verdict> {
        let plan = self.plan;
        let is_exact = plan.identity.is_equality();
        let step = before.map(|before| Step {
            state: before,
            next: state,
            changed,
            level: level - 1,
        });
        if let Some(step) = step {
            self.judge.step_to(step);
        }
        if is_exact && plan.admits_again && seen.contains(own_fingerprint)
            || plan.admits(before, state, level, changed)?
        {
            let fingerprint = match is_exact {
                true => own_fingerprint,
                false => plan.fingerprint(before, state, level)?,
            };
            if !seen.contains(fingerprint) && self.reported.insert(fingerprint) {
                self.new_state(state, fingerprint, level, changed);
                // The search will end at this state or before, so a longer report is wasted memory.
                if (seen.len() + self.reported.len()) as u64 > self.max_states {
                    return Err(Verdict::Bounded);
                }
            }
            if let Some(step) = step.filter(|_| !plan.temporal_claims().is_empty()) {
                self.report_step(step, fingerprint, seen)?;
            }
        } else {
            plan.judge_state(state, level, changed)?;
        }
        step.map_or(Ok(()), |step| self.judge.judge(step))
    }

    fn new_state(&mut self, state: &[Value], fingerprint: u64, level: u32, changed: u64) {
        self.count(|counts| {
            counts.distinct += 1;
            counts.queue += 1;
            counts.diameter = level.into();
        });
        self.report_printed(Event::Printed);
        let Report { events, bytes, .. } = &mut self.report;
        let start = bytes.len();
        self.encoder.encode_state(state, bytes);
        events.push(Event::State {
            fingerprint,
            length: bytes.len() - start,
        });
        let judged = self.plan.judge_state(state, level, changed);
        self.report_printed(Event::PrintedIfNew);
        if let Err(verdict) = judged {
            self.report.events.push(Event::Violation(Box::new(verdict)));
        }
    }

    fn stop(&mut self, verdict: Verdict, successor: Option<&[Value]>) {
        self.report_printed(Event::Printed);
        let bytes = successor.map(|state| {
            let mut bytes = Vec::new();
            self.encoder.encode_state(state, &mut bytes);
            bytes
        });
        self.report
            .events
            .push(Event::Stop(Box::new((verdict, bytes))));
    }

    /// Prepares for the steps from a state, and reports the stuttering one.
    fn start_from(&mut self, state: &[Value], level: u32, seen: &Seen) -> Result<()> {
        self.judge.start_from(state, level)?;
        if self.plan.temporal_claims().is_empty() {
            return Ok(());
        }
        self.targets.clear();
        let stutter = Step {
            state,
            next: state,
            changed: NO_VARIABLE,
            level,
        };
        self.report_step(stutter, self.plan.fingerprint(None, state, level)?, seen)
    }

    fn report_step(&mut self, step: Step, target: u64, seen: &Seen) -> Result<()> {
        if self.targets.insert(target) {
            self.judge.add_letter(step, &mut self.report.letters)?;
            let number = seen.number(target);
            (self.report.events).push(number.map_or(Event::StepToNew(target), Event::Step));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use tla_syntax::LibraryOnly;

    use super::*;
    use crate::eval::Scopes;
    use crate::{Model, Symbols};

    #[test]
    fn a_report_ends_at_the_first_state_beyond_the_limit() {
        let text = "---- MODULE Wide ----
                    EXTENDS Naturals  VARIABLE x  Init == x = 0  Next == x' \\in 1..100000
                    ====";
        let spec = tla_syntax::analyze("Wide.tla", text, &LibraryOnly).unwrap();
        let config = tla_syntax::parse_config("Wide.cfg", "INIT Init NEXT Next").unwrap();
        let model = Model::new(&spec, &config, &Symbols::new()).unwrap();
        let scopes = Scopes::default();
        let plan = Plan::new(&spec, &config, &model, &scopes, u64::MAX).unwrap();
        let (mut expander, seen) = (Expander::new(&plan, 100), Seen::new(false));
        let bytes = expander.initial(&[Value::from(0)], &seen).bytes;
        let levels = vec![1];
        let report = expander.expand(&Chunk { levels, bytes }, &seen);
        assert_eq!(
            report.events.iter().filter_map(Event::fingerprint).count(),
            101
        );
    }
}
