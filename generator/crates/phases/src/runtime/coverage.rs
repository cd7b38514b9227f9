//! Runs the spec's own model for P2: breadth-first up to a limit, then by seeded random walks.

use board::{Behaviour, RuntimeReport, Step};
use tla_check::{Evaluator, Random};

use super::setup::{Setup, Tally};
use crate::machine::{Halt, State, States, stop_if};
use crate::{evidence, limits};

/// States from an initial one, each with the action that led to it.
type Path = Vec<(Option<usize>, State)>;

pub(super) fn measure(setup: &Setup) -> Result<RuntimeReport, Halt> {
    let mut run = Run {
        setup,
        tallies: vec![Tally::default(); setup.actions.len()],
        landmarks: vec![None; setup.actions.len()],
        deadlock: None,
        spent: 0,
    };
    let initial = run.initial_states()?;
    let (distinct_states, exhaustive) = run.search(&initial)?;
    if !exhaustive {
        let mut random = Random::new(limits::WALK_SEED);
        for _ in 0..limits::WALKS {
            let start = initial[random.below(initial.len())].clone();
            run.walk(vec![(None, start)], &mut random)?;
        }
        run.seek_unfired(&mut random)?;
    }
    Ok(RuntimeReport {
        distinct_states: distinct_states as u64,
        deadlock: run.deadlock,
        ..setup.report(run.tallies, exhaustive)
    })
}

struct Run<'a> {
    setup: &'a Setup<'a>,
    tallies: Vec<Tally>,
    /// For each action, the shortest walk so far that ends with it.
    landmarks: Vec<Option<Path>>,
    deadlock: Option<Behaviour>,
    spent: u64,
}

impl<'a> Run<'a> {
    fn initial_states(&mut self) -> Result<States, Halt> {
        let setup = self.setup;
        let refuse = |message, span| {
            let location = Some(setup.subject.locate(span));
            Halt::error(message, location)
        };
        if let Some(span) = self.evaluate(Evaluator::failed_assumption)? {
            return Err(refuse("this assumption is false", span));
        }
        let mut all = States::default();
        self.evaluate(|evaluator| {
            evaluator.initial_states(&setup.init, |state| {
                all.insert(state.into());
                stop_if(all.len() >= limits::RUNTIME_STATES)
            })
        })?;
        let mut states = States::default();
        for state in all {
            if self.evaluate(|evaluator| evaluator.within_constraints(&state))? {
                states.insert(state);
            }
        }
        if states.is_empty() {
            return Err(refuse("there is no initial state", setup.init.span()));
        }
        Ok(states)
    }

    /// Returns the number of distinct states met, and whether those are all.
    fn search(&mut self, initial: &States) -> Result<(usize, bool), Halt> {
        let mut states = initial.clone();
        let mut parents: Vec<Option<(usize, usize)>> = vec![None; states.len()];
        let mut at = 0;
        // Half of the steps are kept for the walks.
        while at < states.len()
            && states.len() < limits::RUNTIME_STATES
            && self.spent < limits::RUNTIME_STEPS / 2
        {
            let mut is_stuck = true;
            for action in 0..self.tallies.len() {
                let path = || path_to(at, &states, &parents);
                let reached = self.take(action, &states[at], path)?;
                is_stuck &= reached.is_none();
                for next in reached.into_iter().flatten() {
                    if states.insert(next) {
                        parents.push(Some((at, action)));
                    }
                }
            }
            if is_stuck {
                self.note_deadlock(|| path_to(at, &states, &parents));
            }
            at += 1;
        }
        Ok((states.len(), at == states.len()))
    }

    /// While an action has not fired, walks on from where each of the others was taken.
    /// Otherwise the last step of a long exchange would fire only by luck.
    fn seek_unfired(&mut self, random: &mut Random) -> Result<(), Halt> {
        for action in (0..self.tallies.len()).cycle().take(limits::WALKS) {
            let is_decided = |tally: &Tally| tally.fired > 0 || tally.error.is_some();
            if self.tallies.iter().all(is_decided) {
                break;
            }
            if let Some(path) = self.landmarks[action].clone() {
                self.walk(path, random)?;
            }
        }
        Ok(())
    }

    /// Each step picks among the enabled actions evenly, so that a rare action is not crowded out.
    fn walk(&mut self, mut path: Path, random: &mut Random) -> Result<(), Halt> {
        let end = path.len() + limits::WALK_LENGTH;
        while path.len() < end && self.spent < limits::RUNTIME_STEPS {
            let state = path[path.len() - 1].1.clone();
            let mut untried: Vec<_> = (0..self.tallies.len()).collect();
            let mut is_stuck = true;
            let (action, next) = loop {
                if untried.is_empty() {
                    if is_stuck {
                        self.note_deadlock(|| path);
                    }
                    return Ok(());
                }
                let action = untried.swap_remove(random.below(untried.len()));
                let reached = self.take(action, &state, || path.clone())?;
                is_stuck &= reached.is_none();
                if let Some(reached) = reached.filter(|reached| !reached.is_empty()) {
                    break (action, reached[random.below(reached.len())].clone());
                }
            };
            path.push((Some(action), next));
            let landmark = &mut self.landmarks[action];
            if landmark.as_ref().is_none_or(|old| path.len() < old.len()) {
                *landmark = Some(path.clone());
            }
        }
        Ok(())
    }

    /// The successors that the cfg's constraints allow; nothing at all if the action is disabled.
    fn take(
        &mut self,
        action: usize,
        state: &State,
        path: impl FnOnce() -> Path,
    ) -> Result<Option<Vec<State>>, Halt> {
        let reached = match self.successors(action, state) {
            Ok(reached) if reached.is_empty() => return Ok(None),
            Ok(reached) => reached,
            Err(halt) => {
                if self.tallies[action].error.is_none() {
                    self.tallies[action].error = Some((halt, Some(self.behaviour(path()))));
                }
                return Ok(Some(Vec::new()));
            }
        };
        let tally = &mut self.tallies[action];
        tally.fired += reached.len() as u64;
        tally.is_visible |= reached
            .iter()
            .any(|next| self.setup.is_visible(state, next));
        let mut allowed = Vec::new();
        for next in reached {
            if self.evaluate(|evaluator| {
                Ok(evaluator.within_constraints(&next)?
                    && evaluator.within_action_constraints(state, &next)?)
            })? {
                allowed.push(next);
            }
        }
        Ok(Some(allowed))
    }

    fn successors(&mut self, action: usize, state: &State) -> Result<States, Halt> {
        if let Some((halt @ Halt::Runaway(_), _)) = &self.tallies[action].error {
            return Err(halt.clone());
        }
        let mut reached = States::default();
        for disjunct in &self.setup.actions[action].disjuncts {
            self.evaluate(|evaluator| {
                evaluator.action_successors(disjunct, state, |next| {
                    reached.insert(next.into());
                    stop_if(reached.len() >= limits::RUNTIME_STATES)
                })
            })?;
        }
        Ok(reached)
    }

    fn note_deadlock(&mut self, path: impl FnOnce() -> Path) {
        if self.deadlock.is_none() {
            self.deadlock = Some(self.behaviour(path()));
        }
    }

    fn behaviour(&self, path: Path) -> Behaviour {
        let step = |(action, state): (Option<usize>, State)| Step {
            action: action.map(|action| self.setup.actions[action].name.clone()),
            args: board::Named::new(),
            state: evidence::named(self.setup.model.variables(), &state),
        };
        Behaviour {
            origin: None,
            steps: path.into_iter().map(step).collect(),
            loop_start: None,
        }
    }

    fn evaluate<T>(
        &mut self,
        work: impl FnOnce(&mut Evaluator<'a>) -> Result<T, tla_check::Error>,
    ) -> Result<T, Halt> {
        self.setup
            .subject
            .evaluate(&self.setup.model, &mut self.spent, work)
    }
}

fn path_to(end: usize, states: &States, parents: &[Option<(usize, usize)>]) -> Path {
    let backwards = std::iter::successors(Some(end), |&at| parents[at].map(|(parent, _)| parent));
    let mut path: Path = backwards
        .map(|at| (parents[at].map(|(_, action)| action), states[at].clone()))
        .collect();
    path.reverse();
    path
}
