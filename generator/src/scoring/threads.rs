//! Threads whose stacks are large enough for the parser and the evaluator.

use std::num::NonZero;

use anyhow::Result;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::terminal::exit::fault;

/// The stack of every thread that parses or evaluates a spec. Only the part in use takes memory.
pub(crate) const STACK_SIZE: usize = 256 << 20;

/// A thread for each core.
pub(crate) fn pool() -> Result<ThreadPool> {
    pool_for(usize::MAX, None)
}

/// The `threads` that were asked for, but no more than there are `jobs`; else one for each core.
pub(crate) fn pool_for(jobs: usize, threads: Option<NonZero<usize>>) -> Result<ThreadPool> {
    ThreadPoolBuilder::new()
        .num_threads(threads.map_or(0, |it| it.get().min(jobs).max(1)))
        .stack_size(STACK_SIZE)
        .build()
        .map_err(fault)
}
