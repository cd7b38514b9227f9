//! What an engine is asked in P4, and what it answers.

use board::Behaviour;
use task::InputError;
use task::formulas::Formula;
use task::properties::Claim;

use crate::machine::{Halt, Machine, State};

/// One exploration, shared by the properties that have the same bounds.
pub(crate) struct Search<'a> {
    pub(crate) machine: &'a Machine<'a>,
    pub(crate) bounds: usize,
    /// The contract's actions that the spec has and the bounds leave on.
    pub(crate) actions: Vec<usize>,
    pub(crate) starts: Vec<Origin>,
    pub(crate) properties: Vec<usize>,
    pub(crate) checks_types: bool,
    /// The budget of distinct observations.
    pub(crate) observations: usize,
}

/// A state that a search starts from, with its trace and line unless it is an initial one.
pub(crate) struct Origin {
    pub(crate) state: State,
    pub(crate) place: Option<String>,
    /// Whether the spec gets there from `Init` by itself.
    pub(super) is_own: bool,
}

/// What a search found out about one property. After the properties comes one about the types.
#[derive(Clone)]
pub(crate) struct Decision {
    pub(crate) result: Decided,
    pub(crate) is_witnessed: bool,
    pub(crate) observations: usize,
}

#[derive(Clone)]
pub(crate) enum Decided {
    Holds,
    /// A state is not of the contract's types: this variable's, at the end of this way.
    IllTyped(Option<(usize, Behaviour)>),
    Violated(Option<Behaviour>),
    /// With the way to the state in which the search stopped, where there is one.
    Halted(Halt, Option<Behaviour>),
}

impl<'a> Search<'a> {
    /// The claim of the property at this position.
    pub(crate) fn claim(&self, at: usize) -> &'a Claim {
        &self.machine.subject.task.properties.list[self.properties[at]].claim
    }

    /// The same result for each property, reached without a search.
    pub(crate) fn all(&self, result: Decided) -> Vec<Decision> {
        let decision = Decision {
            result,
            is_witnessed: false,
            observations: 0,
        };
        vec![decision; self.properties.len() + 1]
    }

    /// The observed variables whose types are checked.
    pub(crate) fn typed_variables(&self) -> Vec<usize> {
        let subject = self.machine.subject;
        let all = 0..subject.task.contract().variables.len();
        all.filter(|&at| self.checks_types && subject.lacks_for(&[Formula::HasType(at)]).is_empty())
            .collect()
    }

    pub(crate) fn too_many_observations(&self) -> Halt {
        Halt::NotRun(format!(
            "the search does not end: the spec has more than the budget of {} observations within the bounds",
            self.observations
        ))
    }
}

pub(super) fn is_witness(property: usize, machine: &Machine, observation: &State) -> bool {
    machine
        .oracle
        .holds(Formula::Witness(property), &[], observation)
        == Ok(true)
}

/// A property's failure to evaluate on one of the spec's states. The reference shows that the
/// formula is sound, so the state is not of the contract's types.
pub(super) fn ill_typed(error: &InputError) -> Halt {
    let message =
        format!("the task's formula cannot be evaluated in this state of the spec ({error})");
    Halt::error(message, None)
}
