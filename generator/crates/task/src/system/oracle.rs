//! Evaluates the task's own formulas on observations, under one choice of constants.

use rustc_hash::FxHashMap;
use serde_json::Value as Json;
use tla_check::{Evaluator, Model, Operator, Symbols, Value};
use tla_syntax::Config;

use crate::formulas::{Formula, Formulas};
use crate::manifest::{self, Contract};
use crate::values::decode;
use crate::{InputError, limits};

pub struct Oracle<'t> {
    contract: &'t Contract,
    formulas: &'t Formulas,
    model: Model,
    operators: FxHashMap<Formula, Operator>,
    pub constants: Vec<(String, Value)>,
}

impl<'t> Oracle<'t> {
    /// `constants` are in the contract's order. With none, only literal formulas have values.
    pub fn new(
        contract: &'t Contract,
        formulas: &'t Formulas,
        constants: &[Json],
        symbols: &Symbols,
    ) -> Result<Self, InputError> {
        let values: Vec<_> = decode(constants, symbols);
        let constants = contract.constants.keys().cloned().zip(values).collect();
        Self::of_values(contract, formulas, constants, symbols)
    }

    pub(crate) fn of_values(
        contract: &'t Contract,
        formulas: &'t Formulas,
        constants: Vec<(String, Value)>,
        symbols: &Symbols,
    ) -> Result<Self, InputError> {
        let model = Model::with_values(&formulas.spec, &Config::default(), symbols, &constants)
            .map_err(|error| InputError::in_file(manifest::FILE, error.message()))?;
        let operator = |&formula: &Formula| Some((formula, model.operator(&formula.name())?));
        Ok(Self {
            contract,
            formulas,
            operators: formulas.all.iter().filter_map(operator).collect(),
            model,
            constants,
        })
    }

    pub fn value(
        &self,
        formula: Formula,
        args: &[Value],
        state: &[Value],
    ) -> Result<Value, InputError> {
        let value = self
            .evaluator()
            .evaluate(&self.operators[&formula], args, state);
        value.map_err(|error| self.formulas.error(formula, error.message()))
    }

    pub fn holds(
        &self,
        formula: Formula,
        args: &[Value],
        state: &[Value],
    ) -> Result<bool, InputError> {
        self.boolean(formula, &self.value(formula, args, state)?)
    }

    pub fn holds_for_step(
        &self,
        formula: Formula,
        args: &[Value],
        state: &[Value],
        next: &[Value],
    ) -> Result<bool, InputError> {
        let value = (self.evaluator()).evaluate_step(&self.operators[&formula], args, state, next);
        let value = value.map_err(|error| self.formulas.error(formula, error.message()))?;
        self.boolean(formula, &value)
    }

    /// The elements of a formula that is a finite set.
    pub fn elements(
        &self,
        formula: Formula,
        args: &[Value],
        state: &[Value],
    ) -> Result<Vec<Value>, InputError> {
        let value = self.value(formula, args, state)?;
        let complaint = || {
            self.formulas
                .error(formula, format!("{value} is not a set"))
        };
        value.as_set().map(<[Value]>::to_vec).ok_or_else(complaint)
    }

    /// The contract's initial observation.
    pub fn initial(&self) -> Result<Vec<Value>, InputError> {
        let variables = 0..self.contract.variables.len();
        variables
            .map(|index| self.value(Formula::Initial(index), &[], &[]))
            .collect()
    }

    /// Every choice of arguments that the contract allows for an action in this state.
    pub fn arguments(&self, action: usize, state: &[Value]) -> Result<Vec<Vec<Value>>, InputError> {
        let mut choices = vec![Vec::new()];
        for at in 0..self.contract.actions[action].parameters.len() {
            let mut longer = Vec::new();
            for earlier in &choices {
                for value in self.elements(Formula::Domain(action, at), earlier, state)? {
                    longer.push(earlier.iter().cloned().chain([value]).collect());
                }
            }
            choices = longer;
        }
        Ok(choices)
    }

    fn boolean(&self, formula: Formula, value: &Value) -> Result<bool, InputError> {
        let complaint = || {
            self.formulas
                .error(formula, format!("{value} is not a Boolean"))
        };
        value.as_bool().ok_or_else(complaint)
    }

    fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(&self.model, limits::CALL_STEPS)
    }
}
