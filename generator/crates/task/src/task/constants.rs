//! Evaluates the choices of constants that a task's files give.

use indexmap::IndexMap;
use serde_json::Value as Json;
use tla_check::Symbols;

use crate::InputError;
use crate::error::position;
use crate::formulas::{Formula, Formulas};
use crate::manifest::{self, Manifest};
use crate::oracle::Oracle;
use crate::properties::{self, Properties};
use crate::yaml::Text;

/// Each choice has a value for every constant, in the contract's order.
pub(super) struct Constants {
    pub(super) defaults: Vec<Json>,
    pub(super) of_bounds: Vec<Vec<Json>>,
    pub(super) compared: Vec<Vec<Json>>,
}

impl Constants {
    pub(super) fn new(
        manifest: &Manifest,
        properties: &Properties,
        formulas: &Formulas,
    ) -> Result<Self, InputError> {
        let declared = &manifest.contract.constants;
        let oracle = Oracle::new(&manifest.contract, formulas, &[], &Symbols::new())?;
        let value = |formula| Ok(oracle.value(formula, &[], &[])?.to_itf());
        let defaults = (0..declared.len()).map(Formula::Constant).map(value);
        let defaults: Vec<_> = defaults.collect::<Result<_, InputError>>()?;

        let choice = |file, index, given: &IndexMap<String, Text>, formula: fn(_, _) -> Formula| {
            let mut values = defaults.clone();
            for (at, (name, text)) in given.iter().enumerate() {
                let found = position("constant", name, declared.keys());
                values[found.map_err(|cause| InputError::at(file, text.line, cause))?] =
                    value(formula(index, at))?;
            }
            Ok(values)
        };
        let of_bounds = (0..).zip(properties.bounds.values());
        let of_bounds = of_bounds
            .map(|(at, it)| choice(properties::FILE, at, &it.constants, Formula::BoundsConstant));
        let compared = (0..).zip(&manifest.compare);
        let compared =
            compared.map(|(at, it)| choice(manifest::FILE, at, it, Formula::ComparedConstant));
        Ok(Self {
            of_bounds: of_bounds.collect::<Result<_, _>>()?,
            compared: compared.collect::<Result<_, _>>()?,
            defaults,
        })
    }
}
