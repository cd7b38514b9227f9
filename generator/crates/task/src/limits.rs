//! The limits that a task states in its prompt, or evaluates its own formulas under.

/// Silent steps that may come before each action.
pub const SILENT_STEPS: usize = 3;
/// Evaluation steps for one call of an action or formula. Using them up is an evaluation error.
pub const CALL_STEPS: u64 = 20_000_000;
