//! Reads a spec that is written in the contract's own vocabulary.

use board::Location;
use task::Task;
use task::formulas::Formulas;
use tla_check::{Action, Model, Symbols, Value};

use super::{Actions, Halt, Vocabulary};

pub(crate) struct Direct;

impl Vocabulary for Direct {
    fn constants(
        &self,
        contract: &[(String, Value)],
        _: &Symbols,
    ) -> Result<Vec<(String, Value)>, Halt> {
        Ok(contract.to_vec())
    }

    fn model_values(&self) -> &[String] {
        &[]
    }

    fn map(&self) -> Vec<String> {
        Vec::new()
    }

    fn shows(&self, _: usize) -> bool {
        true
    }

    fn formulas<'a>(&'a self, task: &'a Task) -> &'a Formulas {
        &task.formulas
    }

    fn init(&self) -> &str {
        "Init"
    }

    fn disjuncts(&self, _: Option<usize>) -> Option<String> {
        None
    }

    fn action(&self, task: &Task, action: usize) -> String {
        task.contract().action(action).0.to_owned()
    }

    fn actions(&self, task: &Task, model: &Model) -> Actions {
        let contract = task.contract();
        let names: Vec<_> = contract.action_names().collect();
        let next = model.operator("Next").filter(|next| next.arity() == 0);
        let disjuncts = next.map_or_else(Vec::new, |next| {
            model.actions_through_conjunctions(&next, &names)
        });
        let actions = contract.actions.iter().map(|(name, action)| {
            let operator = model
                .operator(name)
                .ok_or(format!("it does not define `{name}`"))?;
            if operator.arity() != action.parameters.len() {
                let (wanted, found) = (action.signature(name), operator.arity());
                return Err(format!(
                    "the contract has `{wanted}`, but its `{name}` takes {found} arguments"
                ));
            }
            let is_called = disjuncts.iter().any(|it| it.calls().contains(name));
            is_called
                .then_some(operator)
                .ok_or(format!("its `Next` does not call `{name}`"))
        });
        let of_contract = actions.collect();
        // An action that another uses as a helper is not thereby taken by that one's disjunct.
        let takes = |disjunct: &Action, name: &str| match names.contains(&disjunct.name()) {
            true => disjunct.name() == name,
            false => calls_any(disjunct, &[name]),
        };
        let callers_of =
            |name: &&str| Vec::from_iter(disjuncts.iter().filter(|it| takes(it, name)).cloned());
        let callers = names.iter().map(callers_of).collect();
        let mut others = disjuncts.clone();
        others.retain(|it| !calls_any(it, &names));
        Actions {
            of_contract,
            callers,
            others,
        }
    }

    fn place(&self, _: usize) -> Option<Location> {
        None
    }

    fn trace_back(&self, location: Location) -> Location {
        location
    }
}

pub(crate) fn calls_any(action: &Action, names: &[&str]) -> bool {
    action.calls().iter().any(|name| names.contains(&&**name))
}
