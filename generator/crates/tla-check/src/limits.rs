//! The fixed limits that keep an evaluation inside the stack and the memory.
//! They count evaluations and elements, so they bind at the same point on every machine.

/// The stack, in bytes, that a thread needs to build a model or evaluate anything.
pub const STACK_SIZE: usize = 32 << 20;

/// How many evaluations may be open at once.
pub(crate) const MAX_DEPTH: u32 = 12_000;

/// The most elements of a set, sequence or string that is built whole. TLC has the same bound.
pub(crate) const MAX_ELEMENTS: usize = 1_000_000;

/// The most parts of one value, counted through every level.
pub(crate) const MAX_WEIGHT: u32 = 1 << 25;

/// The most parts of all the constants that a model keeps, and of all its registers. `check`
/// lifts both limits.
pub(crate) const MAX_KEPT_WEIGHT: u64 = 1 << 22;

/// How much of the output of `Print` is kept.
pub(crate) const MAX_PRINTED_LINES: usize = 1000;
pub(crate) const MAX_PRINTED_BYTES: usize = 10_000;

/// A search ends as bounded once its queue holds this many bytes.
pub(crate) const MAX_QUEUE_BYTES: u64 = 2 << 30;

/// The most edges in the graph for a temporal property. The search ends as bounded at half of it.
pub(crate) const MAX_EDGES: usize = 200_000_000;

/// How deeply values may nest.
pub(crate) const MAX_NESTING: u16 = 500;
