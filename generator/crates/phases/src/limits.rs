//! The budgets of scoring. They count states, their parts and evaluation steps, never time, so a
//! verdict is the same on every machine.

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
/// Evaluation steps for finding the arguments of the steps in one of its counterexamples.
pub(crate) const NAMING_STEPS: u64 = 10_000_000;
/// Evaluation steps for comparing one action with the reference.
pub(crate) const COMPARISON_STEPS: u64 = 200_000_000;
/// Evaluation steps for following the traces, for the windows of one action, and for a search of P4.
pub(crate) const PHASE_STEPS: u64 = 3_000_000_000;

/// Distinct states in the breadth-first search of P2.
pub(crate) const RUNTIME_STATES: usize = 5_000;
/// The random walks of P2, their length and their seed.
pub(crate) const WALKS: usize = 300;
pub(crate) const WALK_LENGTH: usize = 100;
pub(crate) const WALK_SEED: u64 = 1;

/// Distinct observations inside the bounds, in one search of P4.
pub(crate) const OBSERVATIONS: usize = 200_000;
/// States for each observation, on average, once [`HIDDEN_FREE_STEPS`] are spent on them.
pub(crate) const HIDDEN_FACTOR: usize = 20;
pub(crate) const HIDDEN_FREE_STEPS: u64 = 100_000_000;
/// The further steps that a spec with hidden variables may spend on each observation of a search.
pub(crate) const HIDDEN_STEPS: u64 = 200_000;

/// The memory for the states of P2's search, for those along the traces or the walks, and for those
/// of one search of P4.
pub(crate) const RUNTIME_BYTES: u64 = 150_000_000;
pub(crate) const CARRIED_BYTES: u64 = 150_000_000;
pub(crate) const SEARCH_BYTES: u64 = 400_000_000;
/// The parts of the states that P2 holds outside its search: a walk, or the successors of one step.
pub(crate) const RUNTIME_PARTS: u64 = 2_000_000;
/// The parts of a whole collection of states beside that: the landmarks of P2's walks, or the
/// observations that some disjuncts of `Next` reach.
pub(crate) const COLLECTED_PARTS: u64 = 10 * RUNTIME_PARTS;
/// The size in all of the wrong states that P3 keeps as evidence.
pub(crate) const EVIDENCE_PARTS: u64 = 5 * RUNTIME_PARTS;

/// States in which a binding is tried before it is used.
pub(crate) const PROBED_STATES: usize = 2_000;

/// Distinct windows that a task must have for each action.
pub(crate) const WINDOWS_PER_ACTION: usize = 30;
/// Distinct deciding windows that a fork must have for each patch.
pub(crate) const DECIDING_WINDOWS: usize = 5;
