//! A sweep of models over systems. The stored runs are its only state, so the same command takes up
//! whatever an earlier one left undone.

mod cell;
mod estimate;
mod shard;
mod summary;

pub(crate) use cell::{Cell, CellResult, RunResult, Work};
pub(crate) use estimate::estimate;
pub(crate) use shard::Shard;
pub(crate) use summary::{best_of, score_columns, summary};
