//! Where a spec has the contract's constants, variables and actions.

use board::Location;
use task::Task;
use task::formulas::Formulas;
use tla_check::{Action, Model, Operator, Symbols, Value};

use super::Halt;

/// A way of reading a spec: by the contract's own names, or through a binding.
pub(crate) trait Vocabulary {
    /// The values of the spec's constants, under these values of the contract's.
    fn constants(
        &self,
        contract: &[(String, Value)],
        symbols: &Symbols,
    ) -> Result<Vec<(String, Value)>, Halt>;

    /// The constants that stand for themselves, apart from those of the cfg.
    fn model_values(&self) -> &[String];

    /// For each observed variable, the definition that computes it. Empty if the spec has the
    /// variables themselves, so that a state can be set to any observation.
    fn map(&self) -> Vec<String>;

    /// Whether the spec shows the observed variable at this position.
    fn shows(&self, variable: usize) -> bool;

    /// The task's formulas, as far as the spec shows what they read.
    fn formulas<'a>(&'a self, task: &'a Task) -> &'a Formulas;

    /// The name of the initial predicate.
    fn init(&self) -> &str;

    /// The definition that takes the disjuncts of `Next` which stand for this action of the contract,
    /// or else those which stand for none. Without one, only the text of `Next` has them.
    fn disjuncts(&self, action: Option<usize>) -> Option<String>;

    /// The name of the definition that takes the contract's action at this position.
    fn action(&self, task: &Task, action: usize) -> String;

    fn actions(&self, task: &Task, model: &Model) -> Actions;

    /// Where the spec has an action, if not in the definition that [`Self::action`] names.
    fn place(&self, action: usize) -> Option<Location>;

    /// The place in the user's files that a place in the evaluated modules stands for.
    fn trace_back(&self, location: Location) -> Location;
}

/// The parts of a spec's `Next`.
pub(crate) struct Actions {
    /// For each action of the contract, its definition or why it is missing.
    pub(crate) of_contract: Vec<Result<Operator, String>>,
    /// For each, the disjuncts that take it.
    pub(crate) callers: Vec<Vec<Action>>,
    /// The other disjuncts, which are the candidates for silent steps.
    pub(crate) others: Vec<Action>,
}
