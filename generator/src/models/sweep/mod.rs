//! A sweep of models over systems. The stored runs are its only state, so the same command takes up
//! whatever an earlier one left undone.

mod cell;
mod estimate;
mod experiment;
mod pool;
mod shard;
mod summary;

pub(crate) use cell::{Cell, CellResult, Work};
pub(crate) use estimate::estimate;
pub(crate) use experiment::write_experiment;
pub(crate) use pool::in_parallel;
pub(crate) use shard::Shard;
pub(crate) use summary::{best_of, score_columns, summary};
