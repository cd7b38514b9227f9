//! Repairs stored runs: by the rules, then by a model if one is named.

mod ask;
mod cells;
mod job;

pub(crate) use job::{RepairJob, Steps};
