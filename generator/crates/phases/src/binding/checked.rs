//! A binding that has passed its checks, and the vocabulary that it gives P3 and P4.

use board::{Location, Outcome, Problem, RuntimeReport, Verdict};
use tla_check::{Model, Symbols, Value};
use tla_syntax::{Config, Level, Spec, Symbol};

use super::constants::Constants;
use super::map::Map;
use super::module::{self, Module};
use crate::machine::{Actions, Halt, Subject, Vocabulary};
use crate::{evidence, marks};
use task::formulas::Formulas;
use task::{InputError, Submission, Task};

/// The action that takes any disjunct that the binding does not list.
pub(super) const UNLISTED: &str = "Bind_Unlisted";

/// A binding that has passed every check.
pub(crate) struct Binding {
    pub(super) map: Map,
    /// The task's formulas, as far as the map allows them.
    pub(super) formulas: Formulas,
    /// The name of the spec's initial predicate.
    pub(super) init: String,
    pub(super) constants: Constants,
    pub(super) module: Module,
    /// The module, with the spec among those that it needs.
    pub(super) submission: Submission,
    pub(super) spec: Spec,
    /// For each action of the contract, where the spec has the first disjunct that stands for it.
    pub(super) places: Vec<Option<Location>>,
    pub(super) unlisted: Vec<Unlisted>,
    /// What is allowed, and is still likely to be a mistake.
    pub(super) doubts: Vec<InputError>,
}

/// A disjunct of `Next` that stands for no action of the contract.
pub(super) struct Unlisted {
    pub(super) definition: String,
    pub(super) name: String,
    /// What P2 may call the action that it belongs to.
    pub(super) aliases: Vec<String>,
    /// Whether it changes an observation, so that it is no silent step.
    pub(super) is_left_out: bool,
}

impl Binding {
    /// What P3 and P4 judge in place of `subject`.
    pub(crate) fn subject<'b>(&'b self, subject: &Subject<'b>) -> Subject<'b> {
        Subject {
            task: subject.task,
            submission: &self.submission,
            spec: self.spec.clone(),
            config: (subject.config.clone()).map(|config| config.map(|it| self.without_given(it))),
            symbols: subject.symbols.clone(),
            vocabulary: self,
        }
    }

    /// The definition that takes the contract's action at this position.
    pub(super) fn definition(action: usize) -> String {
        format!("Bind_Action{action}")
    }

    /// The definition that takes the disjuncts which are listed for an action, with any arguments.
    pub(super) fn disjuncts_of(action: usize) -> String {
        format!("Bind_Disjuncts{action}")
    }

    /// The cfg without the constants to which the binding gives other values.
    fn without_given(&self, mut config: Config) -> Config {
        (config.constants).retain(|it| !self.constants.gives(&it.name.text));
        config
    }

    /// Takes P2's point from each action that P3 and P4 leave out, as happens without a binding.
    pub(crate) fn charge(&self, report: &mut RuntimeReport) {
        let left_out = self.unlisted.iter().filter(|it| it.is_left_out);
        let names: Vec<_> = left_out.flat_map(|it| &it.aliases).collect();
        let mut is_changed = false;
        for action in &mut report.actions {
            if action.outcome.verdict.scores() && names.contains(&&action.name) {
                let reason = "changes an observed variable, but the binding lists it for no action";
                action.outcome = Outcome::because(Verdict::Fail, reason);
                is_changed = true;
            }
        }
        if is_changed {
            let outcomes = report.actions.iter().map(|it| &it.outcome);
            report.outcome = marks::summarise(outcomes, "actions");
        }
    }

    fn text(&self) -> &str {
        self.submission.binding.as_deref().unwrap_or_default()
    }
}

impl Vocabulary for Binding {
    /// The binding's values, and the contract's where the names agree.
    fn constants(
        &self,
        contract: &[(String, Value)],
        symbols: &Symbols,
    ) -> Result<Vec<(String, Value)>, Halt> {
        let values = self.constants.values(contract, symbols);
        let mut values = values.map_err(|it| Halt::Error(Box::new(problem(&it, self.text()))))?;
        let takes = |name: &str| match self.spec.lookup(name) {
            Some(Symbol::Constant(constant)) => self.spec[constant].arity == 0,
            Some(Symbol::Def(def)) => {
                self.spec[def].params.is_empty() && self.spec[def].level == Level::Constant
            }
            _ => false,
        };
        let is_shared = |it: &&(String, Value)| !self.constants.gives(&it.0) && takes(&it.0);
        values.extend(contract.iter().filter(is_shared).cloned());
        Ok(values)
    }

    fn model_values(&self) -> &[String] {
        &self.constants.model_values
    }

    fn map(&self) -> Vec<String> {
        (0..self.map.lines.len()).map(Map::definition).collect()
    }

    fn shows(&self, variable: usize) -> bool {
        self.map.has(variable)
    }

    fn formulas<'a>(&'a self, _: &'a Task) -> &'a Formulas {
        &self.formulas
    }

    fn init(&self) -> &str {
        &self.init
    }

    fn disjuncts(&self, action: Option<usize>) -> Option<String> {
        Some(action.map_or(UNLISTED.to_owned(), Self::disjuncts_of))
    }

    fn action(&self, _: &Task, action: usize) -> String {
        Self::definition(action)
    }

    fn actions(&self, task: &Task, model: &Model) -> Actions {
        let names = task.contract().action_names().enumerate();
        let actions = names.map(|(at, name)| {
            let unbound = || format!("the binding lists no disjunct for `{name}`");
            model.operator(&Self::definition(at)).ok_or_else(unbound)
        });
        let opaque: Vec<_> = self.unlisted.iter().map(|it| &*it.definition).collect();
        let unlisted = model.operator(UNLISTED).filter(|_| !opaque.is_empty());
        let callers = (0..self.places.len()).map(Self::disjuncts_of).map(|name| {
            model
                .operator(&name)
                .map_or_else(Vec::new, |all| model.actions(&all, &[&name]))
        });
        Actions {
            of_contract: actions.collect(),
            callers: callers.collect(),
            others: unlisted.map_or_else(Vec::new, |all| model.actions(&all, &opaque)),
        }
    }

    fn place(&self, action: usize) -> Option<Location> {
        self.places[action].clone()
    }

    fn trace_back(&self, location: Location) -> Location {
        self.module.trace_back(location, self.text())
    }
}

/// A fault of the binding with this text, as a report holds it.
pub(crate) fn problem(error: &InputError, binding: &str) -> Problem {
    let location = module::whole_line(binding, error.line.unwrap_or(1));
    Problem {
        hints: error.hints.clone(),
        ..evidence::problem(&error.message, Some(location))
    }
}
