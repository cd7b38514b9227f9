//! Evaluates the choices of constants that a task's files give.

use indexmap::IndexMap;
use serde_json::Value as Json;
use tla_check::Symbols;

use crate::InputError;
use crate::error::unknown;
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

        let choice = |file, given: &IndexMap<String, Text>, formula: &dyn Fn(usize) -> Formula| {
            let mut values = defaults.clone();
            for (at, (name, text)) in given.iter().enumerate() {
                let Some(position) = declared.get_index_of(name) else {
                    let message = unknown("constant", name, declared.keys().map(String::as_str));
                    return Err(InputError::at(file, text.line, message));
                };
                values[position] = value(formula(at))?;
            }
            Ok(values)
        };
        let of_bounds = properties
            .bounds
            .values()
            .enumerate()
            .map(|(index, bounds)| {
                choice(properties::FILE, &bounds.constants, &|at| {
                    Formula::BoundsConstant(index, at)
                })
            });
        let compared = manifest.compare.iter().enumerate().map(|(index, given)| {
            choice(manifest::FILE, given, &|at| {
                Formula::ComparedConstant(index, at)
            })
        });
        Ok(Self {
            of_bounds: of_bounds.collect::<Result<_, _>>()?,
            compared: compared.collect::<Result<_, _>>()?,
            defaults,
        })
    }
}
