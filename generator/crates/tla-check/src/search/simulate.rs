//! Random walks from a seed, for a model too large to search.
//! They check invariants, action properties and deadlock, but no temporal property.

use std::ops::ControlFlow::{Break, Continue};

use super::outcome::{Outcome, Statistics, Verdict};
use super::plan::Plan;
use super::reads::EVERYTHING;
use super::replay;
use crate::random::Random;
use crate::value::Value;

/// Walks start from at most this many initial states, sampled evenly from them all.
const MAX_STARTS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simulation {
    pub seed: u64,
    pub walks: u64,
    /// The most states in one walk.
    pub depth: u32,
}

struct Walker<'a> {
    plan: &'a Plan<'a>,
    random: Random,
    /// The walk at hand. After a fault it ends in the state that shows the fault.
    states: Vec<Vec<Value>>,
    statistics: Statistics,
}

pub(super) fn simulate<'a>(
    plan: &'a Plan<'a>,
    simulation: Simulation,
    progress: &mut dyn FnMut(&Statistics),
) -> Outcome {
    let mut walker = Walker {
        plan,
        random: Random::new(simulation.seed),
        states: Vec::new(),
        statistics: Statistics::default(),
    };
    let verdict = walker.walk(simulation, progress).err();
    let printed = plan.model.runtime.printed.take();
    Outcome {
        trace: replay::trace(
            plan,
            if verdict.is_some() {
                walker.states
            } else {
                Vec::new()
            },
            None,
        ),
        verdict: verdict.unwrap_or(Verdict::Bounded),
        statistics: walker.statistics,
        printed,
        warnings: Vec::new(),
    }
}

impl Walker<'_> {
    fn walk(
        &mut self,
        simulation: Simulation,
        progress: &mut dyn FnMut(&Statistics),
    ) -> Result<(), Verdict> {
        let starts = self.sample(MAX_STARTS)?;
        let wants_exit = &self.plan.model.runtime.registers.wants_exit;
        for _ in (0..simulation.walks).take_while(|_| !starts.is_empty() && !wants_exit.get()) {
            self.states = vec![starts[self.random.below(starts.len())].clone()];
            while self.states.len() < simulation.depth as usize
                && let Some(next) = self.sample(1)?.pop()
            {
                self.states.push(next);
            }
            self.statistics.depth = self.statistics.depth.max(self.states.len() as u32);
            progress(&self.statistics);
        }
        Ok(())
    }

    /// Checks every state that can come next, and picks some of those within the constraints.
    fn sample(&mut self, count: usize) -> Result<Vec<Vec<Value>>, Verdict> {
        let (plan, before) = (self.plan, self.states.last().map(Vec::as_slice));
        let level = self.states.len() as u32 + 1;
        let (mut sample, mut generated, mut admitted, mut fault) = (Vec::new(), 0, 0, None);
        let mut visit = |state: &[Value]| {
            generated += 1;
            match judge(plan, before, state, level) {
                Ok(false) => {}
                Ok(true) => {
                    admitted += 1;
                    if admitted <= count {
                        sample.push(state.to_vec());
                    } else if let Some(place) = sample.get_mut(self.random.below(admitted)) {
                        state.clone_into(place);
                    }
                }
                Err(verdict) => fault = Some((verdict, state.to_vec())),
            }
            if fault.is_some() {
                Break(())
            } else {
                Continue(())
            }
        };
        match before {
            Some(before) => plan.successors(before, level - 1, &mut visit)?,
            None => plan.evaluator(0).initial_states(&plan.init, visit)?,
        }
        self.statistics.generated_states += generated;
        match fault {
            Some((verdict, state)) => {
                self.states.push(state);
                Err(verdict)
            }
            None if generated == 0 && level > 1 && plan.checks_deadlock => Err(Verdict::Deadlock),
            None => Ok(sample),
        }
    }
}

/// Whether a walk may go on to a state that has no fault.
fn judge(
    plan: &Plan,
    before: Option<&[Value]>,
    state: &[Value],
    level: u32,
) -> Result<bool, Verdict> {
    let is_admitted = plan.admits(before, state, level, EVERYTHING)?;
    plan.judge_state(state, level, EVERYTHING)?;
    if let Some(before) = before {
        plan.judge_step(plan.step_claims().iter(), before, state, level - 1)?;
    }
    Ok(is_admitted)
}
