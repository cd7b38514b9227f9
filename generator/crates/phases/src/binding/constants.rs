//! The values that a binding gives the spec's constants, in terms of the contract's.

use task::error::{quoted, unknown};
use task::yaml::Text;
use task::{InputError, formulas};
use tla_check::{Evaluator, Model, Symbols, Value};
use tla_syntax::{Config, ExprKind, Level, LibraryOnly, Spec, Symbol};

use super::file::{BindingFile, refusal};
use super::module::{Module, formula};
use super::purity;
use crate::machine::Subject;
use crate::{limits, reads};

pub(super) struct Constants {
    /// The contract's vocabulary, and a numbered definition for each of `valued`.
    spec: Spec,
    pub(super) valued: Vec<(usize, Text)>,
    /// The constants that stand for themselves, as in `Nil: Nil`.
    pub(super) model_values: Vec<String>,
}

impl Constants {
    pub(super) fn new(file: &BindingFile, subject: &Subject) -> Result<Self, InputError> {
        let contract = subject.task.contract();
        let heading = format!(
            "{}\n{}{}",
            formulas::EXTENDS,
            formulas::declarations(contract),
            contract.definitions
        );
        let mut module = Module::new("SysMoBenchValues", &heading);
        let analyze = |name: &str, text: &str| tla_syntax::analyze(name, text, &LibraryOnly);
        let vocabulary = module.analyze(analyze)?;
        let (model_values, valued): (Vec<_>, Vec<_>) =
            file.constants.given().partition(|(name, value)| {
                name.text == value.text && vocabulary.lookup(&name.text).is_none()
            });
        for (name, _) in &model_values {
            check_name(name, true, &subject.spec)?;
            module.push(&format!("CONSTANT {name}"), name.line);
        }
        for (at, (name, value)) in valued.iter().enumerate() {
            check_name(name, false, &subject.spec)?;
            module.define(&definition(at), &[], value);
        }
        let spec = module.analyze(analyze)?;
        for (at, (name, _)) in valued.iter().enumerate() {
            let def = formula(&spec, &definition(at));
            purity::check(&spec, def, name.line)?;
            if def.level > Level::Constant {
                let message = format!("the value of the constant `{name}` reads the state");
                return Err(refusal(name.line, message));
            }
        }
        let constants = Self {
            spec,
            valued: (0..).zip(valued.iter().map(|it| it.0.clone())).collect(),
            model_values: model_values.iter().map(|it| it.0.text.clone()).collect(),
        };
        let lacking = open(subject).filter(|name| !constants.gives(name));
        let lacking: Vec<_> = lacking.collect();
        if let Some(first) = lacking.first() {
            let blank = file.constants.0.iter().find(|it| it.0.text == *first);
            let lacking = quoted(&lacking);
            let message = format!("neither the binding nor a cfg gives a value to {lacking}");
            return Err(refusal(blank.map_or(1, |it| it.0.line), message));
        }
        Ok(constants)
    }

    pub(super) fn gives(&self, name: &str) -> bool {
        self.valued.iter().any(|it| it.1.text == name)
            || self.model_values.iter().any(|it| it == name)
    }

    /// The names of the constants that the definition with this number reads.
    pub(super) fn read_by(&self, at: usize) -> Vec<&str> {
        let body = formula(&self.spec, &definition(at)).body;
        let parts = reads::parts(&self.spec, body, |_| true);
        let name = |kind: &ExprKind| match kind {
            ExprKind::Constant(constant, _) => Some(self.spec[*constant].name.as_str()),
            _ => None,
        };
        parts.into_iter().filter_map(name).collect()
    }

    /// The values under one choice of the contract's constants.
    pub(super) fn values(
        &self,
        contract: &[(String, Value)],
        symbols: &Symbols,
    ) -> Result<Vec<(String, Value)>, InputError> {
        let names = self.model_values.iter();
        let mut values: Vec<_> = names
            .map(|name| (name.clone(), symbols.model_value(name)))
            .collect();
        let known = [contract, &values].concat();
        let model = Model::with_values(&self.spec, &Config::default(), symbols, &known)
            .map_err(|error| refusal(1, error.message()))?;
        for (at, name) in &self.valued {
            let operator = model.operator(&definition(*at)).expect("defined for each");
            let value = Evaluator::new(&model, limits::CALL_STEPS).evaluate(&operator, &[], &[]);
            let value = value.map_err(|error| refusal(name.line, error.message()))?;
            values.push((name.text.clone(), value));
        }
        Ok(values)
    }
}

/// The spec's constants that get a value neither from the contract nor from the cfg.
pub(super) fn open<'s>(subject: &'s Subject) -> impl Iterator<Item = &'s str> {
    let (contract, config) = (subject.task.contract(), subject.hidden_constants());
    let plain = subject.spec.constants.iter().filter(|it| it.arity == 0);
    plain.map(|it| it.name.as_str()).filter(move |name| {
        !contract.constants.contains_key(*name)
            && config.constants.iter().all(|it| it.name.text != *name)
    })
}

fn definition(at: usize) -> String {
    format!("Bind_Value{at}")
}

/// A definition can only be made a model value, as a sentinel from an unbounded `CHOOSE` must be.
fn check_name(name: &Text, is_model_value: bool, spec: &Spec) -> Result<(), InputError> {
    let is_sentinel = |def: &tla_syntax::Def| def.level == Level::Constant && def.params.is_empty();
    let message = match spec.lookup(&name.text) {
        Some(Symbol::Constant(constant)) if spec[constant].arity == 0 => return Ok(()),
        Some(Symbol::Def(def)) if is_model_value && is_sentinel(&spec[def]) => return Ok(()),
        Some(Symbol::Constant(_)) => format!("`{name}` takes arguments: replace it in the cfg"),
        Some(_) => format!("`{name}` is no constant of the spec, and a binding cannot redefine it"),
        None => {
            let known = spec.constants.iter().map(|it| it.name.as_str());
            unknown("constant", &name.text, known)
        }
    };
    Err(refusal(name.line, message))
}
