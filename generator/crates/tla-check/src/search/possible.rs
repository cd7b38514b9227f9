//! `_POSSIBLE`: predicates and actions that must each hold somewhere within the constraints.

use std::cell::Cell;

use tla_syntax::{Config, Level};

use crate::compile::Operator;
use crate::error::{Error, Result};
use crate::evaluator::Evaluator;
use crate::model::{Model, Names};
use crate::value::Value;

/// Where TLC keeps the counts, for a `POSTCONDITION` to read.
const REGISTER: &str = "s:_possible";

/// Each formula, with how often it has held.
pub(super) struct Possible(Vec<(Operator, Cell<i32>)>);

impl Possible {
    pub(super) fn new(names: &Names, config: &Config) -> Result<Possible> {
        let formulas = names.all(&config.possible, Level::Action)?.into_iter();
        Ok(Possible(formulas.map(|it| (it, Cell::new(0))).collect()))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Counts the predicates that hold in a state or, given a next one, the actions of the step.
    pub(super) fn count(
        &self,
        mut evaluator: Evaluator,
        state: &[Value],
        next: Option<&[Value]>,
    ) -> Result<()> {
        let is_due = |formula: &Operator| (formula.node.level == Level::Action) == next.is_some();
        for (formula, count) in self.0.iter().filter(|it| is_due(&it.0)) {
            let holds = evaluator.run(state, |machine| {
                machine.set_next(next.unwrap_or_default());
                machine.truth(&formula.node, &crate::eval::Env::ROOT)
            })?;
            count.update(|it| it.saturating_add(holds.into()));
        }
        Ok(())
    }

    pub(super) fn store_counts(&self, model: &Model) {
        let symbols = &model.program.symbols;
        let counts = self
            .0
            .iter()
            .map(|(it, count)| (it.name(), Value::from(count.get())));
        if !self.is_empty() {
            (model.runtime.registers.values.borrow_mut())
                .insert(symbols.string(REGISTER), symbols.record(counts));
        }
    }

    /// The error for the first formula that never held.
    pub(super) fn failure(&self) -> Option<Error> {
        let (formula, _) = self.0.iter().find(|(_, count)| count.get() == 0)?;
        let message = format!(
            "`{}` is listed as possible, but never holds",
            formula.name()
        );
        Some(Error::fault(message).at(formula.span()))
    }
}
