//! Works on cells side by side, under one progress bar.

use std::num::NonZero;

use anyhow::Result;
use rayon::prelude::*;

use crate::scoring::threads;
use crate::terminal::progress;

/// The results, in the order of the cells. Without `threads` there is one for each core.
pub(crate) fn in_parallel<C: Sync, R: Send>(
    cells: &[C],
    threads: Option<NonZero<usize>>,
    work: impl Fn(&C) -> R + Sync,
) -> Result<Vec<R>> {
    let pool = threads::pool_for(cells.len(), threads)?;
    let bar = progress::bar("cells".to_owned(), cells.len() as u64);
    let each = cells.par_iter().with_max_len(1).map(&work);
    let results = pool.install(|| each.inspect(|_| bar.inc(1)).collect());
    bar.finish_and_clear();
    Ok(results)
}
