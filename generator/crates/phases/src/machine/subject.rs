//! A spec that has passed P1, with its cfg, set against a task.

use board::{Location, Problem, ProblemKind};
use task::formulas::{Formula, Formulas};
use task::{Submission, Task};
use tla_check::{ErrorKind, Evaluator, Model, Symbols, Value};
use tla_syntax::{Config, ConfigValue, Meaning, Span, Spec, Symbol};

use super::{Direct, Halt, Vocabulary};
use crate::{evidence, limits, reads};

pub struct Subject<'t> {
    pub task: &'t Task,
    pub(crate) submission: &'t Submission,
    pub spec: Spec,
    /// The spec's own cfg, if it has one.
    pub config: Option<Result<Config, Vec<Problem>>>,
    pub(crate) symbols: Symbols,
    pub(crate) vocabulary: &'t dyn Vocabulary,
}

impl<'t> Subject<'t> {
    pub fn new(task: &'t Task, submission: &'t Submission) -> Result<Self, Vec<Problem>> {
        let spec = submission.analyze().map_err(|it| evidence::problems(&it))?;
        let config = submission.config.as_ref().map(|text| {
            let file = format!("{}.cfg", submission.module());
            tla_syntax::parse_config(&file, text).map_err(|it| evidence::problems(&it))
        });
        Ok(Self {
            task,
            submission,
            symbols: Symbols::for_spec(&spec, &Config::default()),
            spec,
            config,
            vocabulary: &Direct,
        })
    }

    /// The spec's own cfg, if it has one that can be read.
    pub fn own_config(&self) -> Option<&Config> {
        self.config.as_ref()?.as_ref().ok()
    }

    /// All that P3 and P4 take from the cfg: the values of hidden constants, and the model values
    /// that stand for sentinels, as in `Nil = Nil`.
    pub(crate) fn hidden_constants(&self) -> Config {
        let Some(config) = self.own_config() else {
            return Config::default();
        };
        let contract = self.task.contract();
        let hidden = config.constants.iter().filter(|assignment| {
            let name = &assignment.name.text;
            let is_sentinel = matches!(
                assignment.meaning,
                Meaning::Value(ConfigValue::ModelValue(_))
            );
            let may_be_given = match self.spec.lookup(name) {
                Some(Symbol::Constant(_)) => true,
                Some(Symbol::Def(_)) => is_sentinel,
                _ => false,
            };
            may_be_given && !contract.constants.contains_key(name)
        });
        Config {
            sources: config.sources.clone(),
            constants: hidden.cloned().collect(),
            ..Config::default()
        }
    }

    /// The values of the spec's constants, under these values of the contract's.
    pub(crate) fn values(
        &self,
        contract: &[(String, Value)],
    ) -> Result<Vec<(String, Value)>, Halt> {
        self.vocabulary.constants(contract, &self.symbols)
    }

    pub(crate) fn formulas(&self) -> &'t Formulas {
        self.vocabulary.formulas(self.task)
    }

    /// Whether the spec shows the observed variable at this position. A binding may leave one out.
    pub(crate) fn shows(&self, variable: usize) -> bool {
        self.vocabulary.shows(variable)
    }

    pub(crate) fn shows_all(&self) -> bool {
        self.unshown().next().is_none()
    }

    /// The observed variables that these formulas of the task read, and the spec does not show.
    pub(crate) fn lacks_for(&self, formulas: &[Formula]) -> Vec<&'t str> {
        if self.shows_all() {
            return Vec::new();
        }
        let all = &self.task.formulas;
        let read = |&formula| reads::variables(&all.spec, all.root(formula));
        let read: Vec<_> = formulas.iter().flat_map(read).collect();
        let lacking = self.unshown().filter(|(at, _)| read.contains(at));
        lacking.map(|(_, name)| name).collect()
    }

    /// The observed variables that the spec does not show, with their positions.
    pub(crate) fn unshown(&self) -> impl Iterator<Item = (usize, &'t str)> {
        let names = self.task.contract().variables.keys().map(String::as_str);
        names.enumerate().filter(|&(at, _)| !self.shows(at))
    }

    /// The position of each observed variable in the spec's states, or the names that it lacks.
    pub(crate) fn observed(&self) -> Result<Vec<usize>, Vec<&str>> {
        let position = |name: &str| self.spec.variables.iter().position(|it| it.name == name);
        let names = self.task.contract().variables.keys().map(String::as_str);
        let found: Option<Vec<_>> = names.clone().map(position).collect();
        found.ok_or_else(|| names.filter(|name| position(name).is_none()).collect())
    }

    pub(crate) fn model(
        &self,
        config: &Config,
        constants: &[(String, Value)],
        symbols: &Symbols,
    ) -> Result<Model, Halt> {
        Model::with_values(&self.spec, config, symbols, constants).map_err(|it| self.halt(&it))
    }

    /// Makes one call of the evaluator within its budget, and adds the steps that it took to `spent`.
    pub(crate) fn evaluate<'m, T>(
        &self,
        model: &'m Model,
        spent: &mut u64,
        work: impl FnOnce(&mut Evaluator<'m>) -> Result<T, tla_check::Error>,
    ) -> Result<T, Halt> {
        let mut evaluator = Evaluator::new(model, limits::CALL_STEPS);
        let result = work(&mut evaluator);
        *spent += limits::CALL_STEPS - evaluator.steps_left();
        result.map_err(|error| self.halt(&error))
    }

    /// The place where the root module defines `name`.
    pub(crate) fn definition(&self, name: &str) -> Option<Location> {
        Some(self.locate(self.spec[self.spec.definition(name)?].name_span))
    }

    /// The place where the spec has the contract's action at this position.
    pub(crate) fn action(&self, action: usize) -> Option<Location> {
        let defined = || self.definition(&self.vocabulary.action(self.task, action));
        self.vocabulary.place(action).or_else(defined)
    }

    pub(crate) fn locate(&self, span: Span) -> Location {
        (self.vocabulary).trace_back(evidence::location(&self.spec.sources, span))
    }

    /// Says whether an error of the evaluator is the spec's fault or the tool's.
    pub(crate) fn halt(&self, error: &tla_check::Error) -> Halt {
        let in_spec = error.span().map(|span| self.locate(span));
        let in_config = self.own_config().zip(error.config_span());
        let in_config = in_config.map(|(config, span)| evidence::location(&config.sources, span));
        let kind = error.kind();
        let problem = Problem {
            message: error.message().to_owned(),
            location: in_spec.or(in_config),
            hints: error.hint().map(str::to_owned).into_iter().collect(),
            kind: match kind {
                ErrorKind::UnboundedChoose => ProblemKind::UnboundedChoose,
                ErrorKind::NoNextValue(variables) => ProblemKind::NoNextValue(variables.clone()),
                _ => ProblemKind::Other,
            },
        };
        match kind.is_spec_fault() {
            true if kind.is_spent_limit() => Halt::Runaway(Box::new(problem)),
            true => Halt::Error(Box::new(problem)),
            false if error.reaches_files() => Halt::Tool(problem.message),
            false => Halt::unsupported(error.message()),
        }
    }
}
