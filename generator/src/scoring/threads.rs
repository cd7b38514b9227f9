//! Threads whose stacks are large enough for the parser and the evaluator. No other module starts
//! a thread that meets a spec, and none uses rayon's global pool, whose stacks are small.

use std::num::NonZero;
use std::thread;

use anyhow::{Result, anyhow};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::terminal::exit::fault;
use crate::terminal::progress;

/// The stack of every thread that parses or evaluates a spec. Only the part in use takes memory.
const STACK_SIZE: usize = 256 << 20;

/// Runs a whole command on a large stack.
pub(crate) fn on_large_stack<T: Send>(command: impl FnOnce() -> T + Send) -> Result<T> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_SIZE);
        let ended = builder.spawn_scoped(scope, command).map_err(fault)?.join();
        ended.map_err(|_| fault(anyhow!("the tool crashed")))
    })
}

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

/// Works on cells side by side, under one bar, and gives the results in their order. Without
/// `threads` there is one for each core.
pub(crate) fn in_parallel<C: Sync, R: Send>(
    cells: &[C],
    threads: Option<NonZero<usize>>,
    work: impl Fn(&C) -> R + Sync,
) -> Result<Vec<R>> {
    let pool = pool_for(cells.len(), threads)?;
    let bar = progress::bar("cells".to_owned(), cells.len() as u64);
    // Cells differ a thousandfold in cost, so each is a piece of work of its own.
    let each = cells.par_iter().with_max_len(1).map(&work);
    let results = pool.install(|| each.inspect(|_| bar.inc(1)).collect());
    bar.finish_and_clear();
    Ok(results)
}
