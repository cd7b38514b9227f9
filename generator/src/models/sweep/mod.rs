//! A sweep of models over systems. The stored runs are its only state, so the same command takes up
//! whatever an earlier one left undone.

mod cell;
mod estimate;
mod plan;
mod shard;
mod summary;

pub(crate) use cell::{Cell, CellResult, Quota, RunResult};
pub(crate) use plan::{Plan, Sweep, entries};
pub(crate) use shard::Shard;
pub(crate) use summary::{score_columns, summary};
