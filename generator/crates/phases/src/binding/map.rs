//! The map from the spec's states to observations, and what follows where it leaves a variable out.

use task::formulas::{Formula, Formulas};

use task::{InputError, Task};
use tla_syntax::{ExprKind, Level, Spec};

use super::file::{BindingFile, FILE, refusal};
use super::module::{Module, formula};
use super::purity;
use crate::reads;

pub(super) struct Map {
    /// For each observed variable, the line that maps it.
    pub(super) lines: Vec<Option<u32>>,
}

impl Map {
    /// Defines each observed variable in `module`. An unmapped one is always `FALSE`.
    pub(super) fn write(
        file: &BindingFile,
        task: &Task,
        module: &mut Module,
    ) -> Result<Self, InputError> {
        let variables = &task.contract().variables;
        for (name, _) in &file.variables.0 {
            name.position(FILE, "observed variable", variables.keys())?;
        }
        let mut lines = Vec::new();
        for (at, name) in variables.keys().enumerate() {
            let entry = file.variables.given().find(|it| it.0.text == *name);
            match entry {
                Some((_, value)) => module.define(&Self::definition(at), &[], value),
                None => module.push(&format!("{} == FALSE", Self::definition(at)), 1),
            }
            lines.push(entry.map(|(name, _)| name.line));
        }
        if lines.iter().all(Option::is_none) {
            let line = file.variables.0.first().map_or(1, |it| it.0.line);
            return Err(refusal(line, "the binding maps no observed variable"));
        }
        Ok(Self { lines })
    }

    /// Refuses a formula that is anything but a reading of one state.
    pub(super) fn check(&self, spec: &Spec, task: &Task) -> Result<(), InputError> {
        for (at, name) in task.contract().variables.keys().enumerate() {
            let Some(line) = self.lines[at] else { continue };
            let def = formula(spec, &Self::definition(at));
            purity::check(spec, def, line)?;
            let fault = match def.level {
                Level::State => continue,
                Level::Constant => "reads no variable of the spec: leave it out instead",
                _ => "speaks of the next state: a binding cannot add an effect",
            };
            return Err(refusal(line, format!("the map of `{name}` {fault}")));
        }
        Ok(())
    }

    /// The definition that gives the observed variable at this position.
    pub(super) fn definition(variable: usize) -> String {
        format!("Bind_Observed{variable}")
    }

    pub(super) fn has(&self, variable: usize) -> bool {
        self.lines[variable].is_some()
    }

    /// The task's formulas, without the conjuncts of its bounds that read an unmapped variable.
    /// Wider bounds can only show more of the spec.
    pub(super) fn widen_bounds(&self, task: &Task) -> Result<Formulas, InputError> {
        let (formulas, spec) = (&task.formulas, &task.formulas.spec);
        let constraints = (0..task.properties.bounds.len()).map(Formula::Constraint);
        let mut pending: Vec<_> = constraints.map(|it| formulas.root(it)).collect();
        let mut dropped = Vec::new();
        while let Some(id) = pending.pop() {
            match &spec[id].kind {
                ExprKind::And(conjuncts) => pending.extend(conjuncts),
                _ if reads::variables(spec, id).all(|variable| self.has(variable)) => {}
                _ => dropped.push(spec[id].span),
            }
        }
        formulas.with_true_at(dropped)
    }
}
