//! The flags that several commands share.

mod engine;

pub(crate) use engine::{EngineArgs, installed_jar};
