//! The flags that several commands share.

mod data;
mod engine;
mod spec;

pub(super) use data::DataArgs;
pub(super) use engine::EngineArgs;
pub(super) use spec::SpecArgs;
