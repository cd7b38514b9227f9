//! The flags that several commands share.

mod authors;
mod data;
mod engine;
mod models;
mod spec;

pub(super) use authors::AuthorArgs;
pub(super) use data::DataArgs;
pub(super) use engine::EngineArgs;
pub(super) use models::ModelsArgs;
pub(super) use spec::SpecArgs;
