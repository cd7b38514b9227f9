//! The budgets of scoring. They count states and evaluation steps, never time, so a verdict is the
//! same on every machine.

pub(crate) use task::limits::{CALL_STEPS, SILENT_STEPS};

/// The size of a spec, with its other modules and its cfg.
pub(crate) const SPEC_BYTES: usize = 1 << 20;
pub(crate) const SPEC_LINES: usize = 20_000;
/// Counted as the `==` in its text, so that nothing is parsed before the limit is known to hold.
pub(crate) const DEFINITIONS: usize = 2_000;

/// States, differing in their hidden variables, that may stand for one observation at a time.
pub(crate) const CANDIDATES: usize = 1_000;
/// Evaluation steps for all of P2.
pub(crate) const RUNTIME_STEPS: u64 = 300_000_000;
/// Evaluation steps for all of P3, and for each search of P4.
pub(crate) const PHASE_STEPS: u64 = 3_000_000_000;

/// Distinct states in the breadth-first search of P2.
pub(crate) const RUNTIME_STATES: usize = 5_000;
/// The random walks of P2, their length and their seed.
pub(crate) const WALKS: usize = 300;
pub(crate) const WALK_LENGTH: usize = 100;
pub(crate) const WALK_SEED: u64 = 1;

/// Distinct observations inside the bounds, in one search of P4.
pub(crate) const OBSERVATIONS: usize = 200_000;
/// Further states, which repeat an observation with other hidden values, in one search of P4.
pub(crate) const HIDDEN_STATES: usize = 300_000;

/// States in which a binding is tried before it is used.
pub(crate) const PROBED_STATES: usize = 2_000;

/// Distinct windows that a task must have for each action.
pub(crate) const WINDOWS_PER_ACTION: usize = 30;
/// Distinct deciding windows that a fork must have for each patch.
pub(crate) const DECIDING_WINDOWS: usize = 5;
