//! Runs the spec's own model for P2, breadth-first or by seeded random walks, and tallies its actions.

use board::{Behaviour, Step};
use tla_check::{Evaluator, Random};

use super::calls::Calls;
use super::setup::{Setup, Tally};
use crate::machine::{Halt, State, States, Store, stop_if, weight};
use crate::{evidence, limits};

/// States from an initial one, each with the action that led to it.
pub(super) type Path = Vec<(Option<usize>, State)>;

/// How many of the actions that meet an error keep the way to it.
const WAYS_TO_ERRORS: usize = 5;

pub(super) struct Run<'a> {
    pub(super) setup: &'a Setup<'a>,
    pub(super) tallies: Vec<Tally>,
    /// For each action, the shortest walk so far that ends with it.
    landmarks: Vec<Option<Path>>,
    /// The parts of the states that were ever among the landmarks.
    landmark_parts: u64,
    pub(super) deadlock: Option<Behaviour>,
    obeys_constraints: bool,
    /// Whether the cfg's constraints have ruled out a step.
    pub(super) was_constrained: bool,
    pub(super) spent: u64,
}

impl<'a> Run<'a> {
    pub(super) fn new(setup: &'a Setup<'a>, obeys_constraints: bool) -> Self {
        Self {
            setup,
            tallies: vec![Tally::default(); setup.actions.len()],
            landmarks: vec![None; setup.actions.len()],
            landmark_parts: 0,
            deadlock: None,
            obeys_constraints,
            was_constrained: false,
            spent: 0,
        }
    }

    /// Whether every action that can change something has fired or met an error.
    pub(super) fn is_decided(&self) -> bool {
        self.tallies
            .iter()
            .zip(&self.setup.actions)
            .all(|(tally, action)| {
                tally.fired > 0
                    || tally.error.is_some()
                    || action.disjuncts.iter().all(tla_check::Action::is_idle)
            })
    }

    /// Whether a path is small enough to be made longer.
    pub(super) fn has_room(path: &Path) -> bool {
        path.len() as u64 * weight(&path[path.len() - 1].1) < limits::RUNTIME_PARTS
    }

    pub(super) fn initial_states(&mut self) -> Result<States, Halt> {
        let setup = self.setup;
        let refuse = |message, span| {
            let location = Some(setup.subject.locate(span));
            Halt::error(message, location)
        };
        if let Some(span) = self.evaluate(Evaluator::failed_assumption)? {
            return Err(refuse("this assumption is false", span));
        }
        let (mut all, mut parts) = (States::default(), 0);
        self.evaluate(|evaluator| {
            evaluator.initial_states(&setup.init, |state| {
                all.insert(state.into());
                parts += weight(state);
                stop_if(all.len() >= limits::RUNTIME_STATES || parts > limits::RUNTIME_PARTS)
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
    pub(super) fn search(&mut self, initial: &States) -> Result<(usize, bool), Halt> {
        let mut states = initial.clone();
        let mut parents: Vec<Option<(usize, usize)>> = vec![None; states.len()];
        let (mut at, mut store) = (0, Store::new(limits::RUNTIME_BYTES));
        // Half of the steps are kept for the walks.
        while at < states.len()
            && states.len() < limits::RUNTIME_STATES
            && self.spent < limits::RUNTIME_STEPS / 2
            && !store.is_full()
        {
            let mut is_stuck = true;
            for action in 0..self.tallies.len() {
                let path = || path_to(at, &states, &parents);
                let reached = self.take(action, &states[at], path)?;
                is_stuck &= reached.is_none();
                for next in reached.into_iter().flatten() {
                    if !store.is_full() && !states.contains(&next) {
                        states.insert(store.keep(&next));
                        parents.push(Some((at, action)));
                    }
                }
            }
            if is_stuck {
                self.note_deadlock(|| path_to(at, &states, &parents));
            }
            at += 1;
        }
        Ok((states.len(), at == states.len() && !store.is_full()))
    }

    /// While an action has not fired, walks on from where each of the others was taken.
    /// Otherwise the last step of a long exchange would fire only by luck.
    pub(super) fn seek_unfired(&mut self, walks: usize, random: &mut Random) -> Result<(), Halt> {
        for action in (0..self.tallies.len()).cycle().take(walks) {
            if self.is_decided() {
                break;
            }
            if let Some(path) = self.landmarks[action].clone() {
                self.walk(path, random)?;
            }
        }
        Ok(())
    }

    /// Each step picks among the enabled actions evenly, so that a rare action is not crowded out.
    pub(super) fn walk(&mut self, mut path: Path, random: &mut Random) -> Result<(), Halt> {
        let end = path.len() + limits::WALK_LENGTH;
        while path.len() < end && Self::has_room(&path) && self.spent < limits::RUNTIME_STEPS {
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
            let is_shorter = landmark.as_ref().is_none_or(|old| path.len() < old.len());
            if is_shorter && self.landmark_parts < limits::COLLECTED_PARTS {
                self.landmark_parts += path.iter().map(|(_, state)| weight(state)).sum::<u64>();
                *landmark = Some(path.clone());
            }
        }
        Ok(())
    }

    /// The successors that the cfg's constraints allow; nothing at all if the action is disabled.
    pub(super) fn take(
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
                    let errors = self.tallies.iter().filter(|it| it.error.is_some()).count();
                    let way = (errors < WAYS_TO_ERRORS).then(|| self.behaviour(path()));
                    self.tallies[action].error = Some((halt, way));
                }
                return Ok(Some(Vec::new()));
            }
        };
        let tally = &mut self.tallies[action];
        tally.fired += reached.len() as u64;
        tally.source.get_or_insert_with(|| state.clone());
        tally.is_changing = tally.is_changing || reached.iter().any(|next| next != state);
        tally.is_visible = tally.is_visible
            || reached
                .iter()
                .any(|next| self.setup.is_visible(state, next));
        let mut allowed = Vec::new();
        for next in reached {
            if !self.obeys_constraints
                || self.evaluate(|evaluator| {
                    Ok(evaluator.within_constraints(&next)?
                        && evaluator.within_action_constraints(state, &next)?)
                })?
            {
                allowed.push(next);
            } else {
                self.was_constrained = true;
            }
        }
        Ok(Some(allowed))
    }

    fn successors(&mut self, action: usize, state: &State) -> Result<States, Halt> {
        if let Some((halt @ Halt::Runaway(_), _)) = &self.tallies[action].error {
            return Err(halt.clone());
        }
        let (mut reached, mut parts) = (States::default(), 0);
        for disjunct in &self.setup.actions[action].disjuncts {
            self.evaluate(|evaluator| {
                evaluator.action_successors(disjunct, state, |next| {
                    reached.insert(next.into());
                    parts += weight(next);
                    stop_if(
                        reached.len() >= limits::RUNTIME_STATES || parts > limits::RUNTIME_PARTS,
                    )
                })
            })?;
            if parts > limits::RUNTIME_PARTS {
                break;
            }
        }
        Ok(reached)
    }

    fn note_deadlock(&mut self, path: impl FnOnce() -> Path) {
        if self.deadlock.is_none() {
            self.deadlock = Some(self.behaviour(path()));
        }
    }

    fn behaviour(&self, path: Path) -> Behaviour {
        let calls = Calls::new(self.setup);
        evidence::behaviour(path.len(), evidence::BEHAVIOUR_PARTS, |at| {
            let (action, state) = &path[at];
            let action = action.map(|action| self.setup.actions[action].name.clone());
            let call = calls.as_ref().zip(action.as_ref());
            let args = call.and_then(|(calls, name)| calls.arguments(name, &path[at - 1].1, state));
            let step = Step {
                action,
                args: args.unwrap_or_default(),
                state: evidence::named(self.setup.model.variables(), state),
            };
            (step, state)
        })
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
