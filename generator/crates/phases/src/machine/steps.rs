//! The steps that a machine can take from a state.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;

use board::Named;

use task::formulas::Formula;
use task::manifest::Contract;
use task::oracle::Oracle;
use tla_check::{Evaluator, Model, Operator, Value, Watch, Watcher};

use super::{Actions, Halt, Limit, State, States, Store, Subject};
use crate::{evidence, limits};

pub(super) type Visit<'a> = dyn FnMut(&[Value]) -> ControlFlow<()> + 'a;

pub(crate) struct Machine<'s> {
    pub(crate) subject: &'s Subject<'s>,
    pub(crate) oracle: Oracle<'s>,
    pub(crate) initial: States,
    pub(crate) actions: Actions,
    /// For each action, whether it leaves a hidden variable for `Next` to set.
    pub(crate) is_completed_by_next: Vec<bool>,
    pub(super) model: Model,
    /// The values of the spec's constants, apart from those in its cfg.
    pub(crate) values: Vec<(String, Value)>,
    pub(super) observed: Vec<usize>,
    /// The formula for each observed variable, where the spec does not have the variables themselves.
    pub(super) map: Vec<Operator>,
    pub(super) spent: Cell<u64>,
}

impl<'s> Machine<'s> {
    pub(crate) fn contract(&self) -> &'s Contract {
        self.subject.task.contract()
    }

    /// Whether observations are computed from states, so that no state can be made from one.
    pub(crate) fn is_mapped(&self) -> bool {
        !self.map.is_empty()
    }

    pub(crate) fn has_hidden_variables(&self) -> bool {
        self.is_mapped() || self.model.variables().len() > self.observed.len()
    }

    /// The halt at a limit on hidden state, which `states` have reached.
    pub(crate) fn too_large<'a>(
        &self,
        limit: Limit,
        states: impl IntoIterator<Item = &'a State>,
    ) -> Halt {
        let names = self.model.variables().iter().map(String::as_str);
        let hidden = Vec::from_iter(
            names
                .enumerate()
                .filter(|(at, _)| !self.observed.contains(at)),
        );
        limit.halt(&hidden, states)
    }

    /// Refuses the states for one observation if they are too many, or have filled the store.
    pub(crate) fn check_size(&self, states: &States, store: &Store) -> Result<(), Halt> {
        match store.is_full() {
            true => Err(self.too_large(store.limit(), states)),
            false if states.len() > limits::CANDIDATES => {
                Err(self.too_large(Limit::Candidates, states))
            }
            false => Ok(()),
        }
    }

    /// Has the steps of its actions watched from now on.
    pub(crate) fn watch(&mut self, what: Watch) -> Rc<Watcher> {
        let watcher = self.model.watch(what);
        self.actions = (self.subject.vocabulary).actions(self.subject.task, &self.model);
        watcher
    }

    pub(crate) fn may_step_silently(&self) -> bool {
        self.has_hidden_variables() && !self.actions.others.is_empty()
    }

    pub(crate) fn unassigned_constants(&self) -> Vec<&str> {
        self.model.unassigned_constants()
    }

    /// Why the machine lacks this action, if it does.
    pub(crate) fn missing(&self, action: usize) -> Option<&str> {
        let why = self.actions.of_contract[action].as_ref().err()?;
        Some(why)
    }

    /// Whether the task leaves open what this call does in this state.
    pub(crate) fn is_out_of_scope(&self, action: usize, args: &[Value], state: &[Value]) -> bool {
        let holds = |formula| self.oracle.holds(formula, args, &self.observe(state)) == Ok(true);
        let mut rules = 0..self.contract().actions[action].out_of_scope.len();
        rules.any(|rule| holds(Formula::OutOfScope(action, rule)))
    }

    /// The evaluation steps used so far.
    pub(crate) fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub(crate) fn observe(&self, state: &[Value]) -> State {
        self.observed.iter().map(|&at| state[at].clone()).collect()
    }

    /// A recorded observation as the spec can show it: what a binding does not map is `FALSE`.
    pub(crate) fn mask(&self, recorded: &State) -> State {
        if self.subject.shows_all() {
            return recorded.clone();
        }
        let shown = |(at, value): (usize, &Value)| match self.subject.shows(at) {
            true => value.clone(),
            false => Value::from(false),
        };
        recorded.iter().enumerate().map(shown).collect()
    }

    /// Whether the observed variables of `state` have the values in `observation`.
    pub(crate) fn shows(&self, state: &[Value], observation: &[Value]) -> bool {
        self.observed
            .iter()
            .zip(observation)
            .all(|(&at, value)| state[at] == *value)
    }

    /// `state` with its hidden values kept and its observed ones replaced.
    pub(crate) fn reset(&self, state: &[Value], observation: &[Value]) -> State {
        let mut state = state.to_vec();
        for (&at, value) in self.observed.iter().zip(observation) {
            state[at] = value.clone();
        }
        state.into()
    }

    pub(crate) fn name_observation(&self, observation: &[Value]) -> Named {
        let variables = &self.contract().variables;
        let mut named = evidence::named(variables.keys(), observation);
        for (_, name) in self.subject.unshown() {
            named.shift_remove(name);
        }
        named
    }

    pub(crate) fn name_state(&self, state: &[Value]) -> Named {
        evidence::named(self.model.variables(), state)
    }

    pub(crate) fn name_arguments(&self, action: usize, args: &[Value]) -> Named {
        let parameters = &self.contract().actions[action].parameters;
        evidence::named(parameters.keys(), args)
    }

    /// A state of a behaviour, with the call that led to it.
    pub(crate) fn name_step(
        &self,
        call: Option<&(usize, Vec<Value>)>,
        state: Named,
    ) -> board::Step {
        let name = |&(action, _): &(usize, _)| self.contract().action(action).0.to_owned();
        let args = call.map(|(action, args)| self.name_arguments(*action, args));
        board::Step {
            action: call.map(name),
            args: args.unwrap_or_default(),
            state,
        }
    }

    /// Visits the states that the action reaches from any of `states`. A missing one reaches none.
    pub(crate) fn successors<'a>(
        &self,
        action: usize,
        args: &[Value],
        states: impl IntoIterator<Item = &'a State>,
        visit: impl FnMut(&[Value]) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        match &self.actions.of_contract[action] {
            Ok(operator) => self.successors_by(operator, action, args, states, visit),
            Err(_) => Ok(()),
        }
    }

    /// The definitions of these actions, none of which is missing, made quicker for a search.
    pub(crate) fn specialized(&self, actions: &[usize]) -> Vec<Operator> {
        let operators = actions.iter().flat_map(|&it| &self.actions.of_contract[it]);
        self.model.specialized(operators)
    }

    /// [`Self::successors`], by this definition of the action.
    pub(crate) fn successors_by<'a>(
        &self,
        operator: &Operator,
        action: usize,
        args: &[Value],
        states: impl IntoIterator<Item = &'a State>,
        mut visit: impl FnMut(&[Value]) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        let mut flow = ControlFlow::Continue(());
        for state in states {
            let visit = |next: &[Value]| {
                flow = visit(next);
                flow
            };
            match self.is_completed_by_next[action] {
                true => self.completed_successors(action, operator, args, state, visit)?,
                false => self.each_state(
                    |evaluator, visit| evaluator.successors(operator, args, self.own(state), visit),
                    visit,
                )?,
            }
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The observations of those states. It stops once there are more than `most`.
    pub(crate) fn outcomes<'a>(
        &self,
        action: usize,
        args: &[Value],
        states: impl IntoIterator<Item = &'a State>,
        most: usize,
    ) -> Result<States, Halt> {
        let mut reached = States::default();
        self.successors(action, args, states, |next| {
            reached.insert(self.observe(next));
            stop_if(reached.len() > most)
        })?;
        Ok(reached)
    }

    /// Whether one of those states shows `post`.
    pub(crate) fn reaches<'a>(
        &self,
        action: usize,
        args: &[Value],
        states: impl IntoIterator<Item = &'a State>,
        post: &[Value],
    ) -> Result<bool, Halt> {
        let mut is_reached = false;
        self.successors(action, args, states, |next| {
            is_reached |= self.shows(next, post);
            stop_if(is_reached)
        })?;
        Ok(is_reached)
    }

    /// The states that a definition without parameters reaches, while the store has room.
    pub(crate) fn reached_by(
        &self,
        definition: &str,
        state: &[Value],
        store: &mut Store,
    ) -> Result<States, Halt> {
        let mut reached = States::default();
        if let Some(operator) = self.model.operator(definition) {
            self.each_state(
                |evaluator, visit| evaluator.successors(&operator, &[], self.own(state), visit),
                |next| {
                    reached.insert(store.keep(next));
                    store.hold(reached.last());
                    stop_if(store.is_full())
                },
            )?;
        }
        Ok(reached)
    }

    /// The first false conjunct of a disabled action.
    pub(crate) fn why_disabled(
        &self,
        action: usize,
        args: &[Value],
        state: &[Value],
    ) -> Option<tla_syntax::Span> {
        let operator = self.actions.of_contract[action].as_ref().ok()?;
        self.run(|evaluator| evaluator.why_disabled(operator, args, self.own(state)))
            .ok()?
    }

    /// `states`, which share one observation, and all that a few silent steps reach from them.
    pub(crate) fn after_silent_steps(
        &self,
        mut states: States,
        store: &mut Store,
    ) -> Result<States, Halt> {
        if !self.may_step_silently() {
            return Ok(states);
        }
        let mut done = 0;
        for _ in 0..limits::SILENT_STEPS {
            let known = states.len();
            for at in done..known {
                let reached = self.silent_successors(&states[at], store)?;
                states.extend(reached);
                self.check_size(&states, store)?;
            }
            done = known;
        }
        Ok(states)
    }

    fn silent_successors(&self, state: &[Value], store: &mut Store) -> Result<States, Halt> {
        let observation = self.observe(state);
        let mut all = States::default();
        for other in &self.actions.others {
            let mut reached = States::default();
            let outcome = self.disjunct_successors(other, state, |next| {
                if self.shows(next, &observation) {
                    reached.insert(store.keep(next));
                }
                stop_if(reached.len() > limits::CANDIDATES || store.is_full())
            });
            match outcome {
                Ok(()) => all.extend(reached),
                // It is no action of the contract, so its errors cost it in P2 and nowhere else.
                Err(Halt::Error(_)) => {}
                Err(halt) => return Err(halt),
            }
        }
        Ok(all)
    }

    /// The values of the spec's own variables.
    pub(super) fn own<'v>(&self, state: &'v [Value]) -> &'v [Value] {
        &state[..state.len() - self.map.len()]
    }

    /// Visits the states that `search` finds, each with its observation if there is a binding.
    pub(super) fn each_state(
        &self,
        search: impl FnOnce(&mut Evaluator, &mut Visit) -> Result<(), tla_check::Error>,
        mut visit: impl FnMut(&[Value]) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        if self.map.is_empty() {
            return self.run(|evaluator| search(evaluator, &mut visit));
        }
        let mut outcome = Ok(());
        let mut observe = |state: &[Value]| {
            let values = self.map.iter();
            let values = values.map(|formula| self.run(|it| it.evaluate(formula, &[], state)));
            match values.collect::<Result<Vec<_>, _>>() {
                Ok(observation) => visit(&[state, &observation].concat()),
                Err(halt) => {
                    outcome = Err(halt);
                    ControlFlow::Break(())
                }
            }
        };
        self.run(|evaluator| search(evaluator, &mut observe))?;
        outcome
    }

    pub(super) fn run<T>(
        &self,
        work: impl FnOnce(&mut Evaluator) -> Result<T, tla_check::Error>,
    ) -> Result<T, Halt> {
        let mut spent = 0;
        let result = self.subject.evaluate(&self.model, &mut spent, work);
        self.spent.set(self.spent() + spent);
        result
    }
}

pub(crate) fn stop_if(condition: bool) -> ControlFlow<()> {
    if condition {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

/// The number of a state's parts, through every level.
pub(crate) fn weight(state: &[Value]) -> u64 {
    state.iter().map(|value| u64::from(value.weight())).sum()
}
