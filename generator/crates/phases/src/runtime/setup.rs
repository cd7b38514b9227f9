//! The spec's own model for P2: its constants, its `Init`, and its `Next` split into named actions.

use board::{Behaviour, Coverage, Location, Outcome, RuntimeReport, Verdict};
use task::error::quoted;
use tla_check::{Action, Model, Operator, Symbols, Value};
use tla_syntax::Config;

use crate::machine::Subject;
use crate::machine::{Halt, State, calls_any};
use crate::marks;

pub(crate) struct Setup<'s> {
    pub(crate) subject: &'s Subject<'s>,
    pub(crate) model: Model,
    /// The task's constants, if the spec has no cfg to give its own.
    pub(crate) constants: Vec<(String, Value)>,
    pub(crate) symbols: Symbols,
    pub(crate) init: Operator,
    pub(crate) next: Operator,
    pub(crate) actions: Vec<NamedAction>,
    /// The positions of the observed variables; none if the spec has another vocabulary.
    pub(crate) observed: Vec<usize>,
}

/// The disjuncts of `Next` that count as one action.
pub(crate) struct NamedAction {
    pub(crate) name: String,
    pub(crate) disjuncts: Vec<Action>,
    /// Whether it may change observed variables.
    pub(crate) in_contract: bool,
    location: Location,
}

/// What a run has seen one action do.
#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub(crate) fired: u64,
    pub(crate) error: Option<(Halt, Option<Behaviour>)>,
    /// Whether it changed any variable, and whether an observed one.
    pub(crate) is_changing: bool,
    pub(crate) is_visible: bool,
    /// The first state from which it fired.
    pub(crate) source: Option<State>,
    /// Whether it fires only once the cfg's constraints are lifted.
    pub(crate) is_constrained_away: bool,
}

impl<'s> Setup<'s> {
    pub(super) fn new(subject: &'s Subject) -> Result<Self, Halt> {
        let task = subject.task;
        let (config, symbols, constants) = match &subject.config {
            Some(Ok(config)) => (config, Symbols::for_spec(&subject.spec, config), Vec::new()),
            _ => {
                let constants = task.oracle(&task.constants, &subject.symbols)?.constants;
                let values = subject.values(&constants)?;
                (&Config::default(), subject.symbols.clone(), values)
            }
        };
        let model = subject.model(config, &constants, &symbols)?;
        let unassigned = model.unassigned_constants();
        if !unassigned.is_empty() {
            let message = format!(
                "no cfg gives a value to the constants {}",
                quoted(unassigned)
            );
            return Err(Halt::error(message, None));
        }
        let (init, next) = if config.specification.is_some() || config.init.is_some() {
            let halt = |error| subject.halt(&error);
            (model.init().map_err(halt)?, model.next().map_err(halt)?)
        } else {
            (by_name(&model, "Init")?, by_name(&model, "Next")?)
        };
        Ok(Self {
            actions: named_actions(subject, &model, &next),
            observed: (subject
                .observed()
                .ok()
                .filter(|_| subject.vocabulary.map().is_empty()))
            .unwrap_or_default(),
            subject,
            model,
            constants,
            symbols,
            init,
            next,
        })
    }

    pub(crate) fn is_visible(&self, state: &[Value], next: &[Value]) -> bool {
        self.observed.iter().any(|&at| state[at] != next[at])
    }

    /// The report of a run, which was `exhaustive` if it met every reachable state.
    pub(crate) fn report(&self, tallies: Vec<Tally>, exhaustive: bool) -> RuntimeReport {
        let actions = self.actions.iter().zip(tallies);
        let actions: Vec<_> = actions
            .map(|(action, tally)| action.coverage(tally, self.subject))
            .collect();
        let mut outcome = marks::summarise(actions.iter().map(|it| &it.outcome), "actions");
        if outcome.verdict.scores() && actions.iter().all(|it| it.idle) {
            outcome = Outcome::because(Verdict::Fail, "no action changes anything");
        } else if outcome.verdict == Verdict::Pass && !exhaustive {
            outcome.verdict = Verdict::Bounded;
        }
        RuntimeReport {
            outcome,
            actions,
            ..RuntimeReport::default()
        }
    }
}

impl NamedAction {
    fn coverage(&self, tally: Tally, subject: &Subject) -> Coverage {
        // An action of the contract may have changed nothing only because another is at fault.
        let is_padding = !self.in_contract && tally.fired > 0 && !tally.is_changing;
        let idle = is_padding || self.disjuncts.iter().all(Action::is_idle);
        let fail = |reason: &str| Outcome::because(Verdict::Fail, reason);
        let outcome = match &tally.error {
            Some((halt, _)) => halt.outcome(),
            None if idle => Outcome::because(
                Verdict::Pass,
                "changes nothing, so it neither earns nor costs a point",
            ),
            None if tally.fired == 0 && tally.is_constrained_away => {
                let all = subject
                    .own_config()
                    .into_iter()
                    .flat_map(|it| it.constraints.iter().chain(&it.action_constraints));
                let names = quoted(all.map(|it| &it.text));
                fail(&format!(
                    "never fired, because of the cfg's constraint {names}: without that it does"
                ))
            }
            None if tally.fired == 0 => fail("never fired"),
            None if tally.is_visible && !self.in_contract => {
                fail("changes an observed variable, but is no action of the contract")
            }
            None => Verdict::Pass.into(),
        };
        let (halt, behaviour) = tally.error.unzip();
        Coverage {
            name: self.name.clone(),
            location: Some(self.location.clone()),
            outcome,
            fired: tally.fired,
            idle,
            error: halt.and_then(|halt| halt.problem()),
            behaviour: behaviour.flatten(),
        }
    }
}

fn by_name(model: &Model, name: &str) -> Result<Operator, Halt> {
    let operator = model
        .operator(name)
        .filter(|operator| operator.arity() == 0);
    let message =
        format!("the spec does not define `{name}`, and no cfg names a formula in its place");
    operator.ok_or_else(|| Halt::error(message, None))
}

fn named_actions(subject: &Subject, model: &Model, next: &Operator) -> Vec<NamedAction> {
    let contract: Vec<_> = subject.task.contract().action_names().collect();
    let mut actions: Vec<NamedAction> = Vec::new();
    for disjunct in model.actions(next, &contract) {
        let place = subject.locate(disjunct.span());
        let called: Vec<_> = contract
            .iter()
            .filter(|name| calls_any(&disjunct, &[name]))
            .collect();
        let name = match called[..] {
            [only] => (*only).to_owned(),
            _ if disjunct.name() == next.name() => format!("{}, line {}", next.name(), place.line),
            _ => disjunct.name().to_owned(),
        };
        match actions.iter_mut().find(|action| action.name == name) {
            Some(action) => action.disjuncts.push(disjunct),
            None => actions.push(NamedAction {
                location: subject.definition(&name).unwrap_or(place),
                in_contract: !called.is_empty(),
                disjuncts: vec![disjunct],
                name,
            }),
        }
    }
    actions
}
