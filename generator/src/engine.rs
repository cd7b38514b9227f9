//! The flags that choose who decides: the built-in engine, or the real SANY and TLC.

use anyhow::Result;
use phases::{Builtin, Engine};

#[derive(clap::Args)]
pub(crate) struct EngineArgs {}

impl EngineArgs {
    pub(crate) fn open(&self) -> Result<Box<dyn Engine>> {
        Ok(Box::new(Builtin))
    }
}
