//! The subcommands. Each has a file with its `Args` and its `run`.

mod import;
mod reweight;

use anyhow::Result;

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Rank a board under other weights
    Reweight(reweight::Args),
    /// Take in the original benchmark's tables as the published board
    Import(import::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result<Exit> {
        match self {
            Self::Reweight(args) => reweight::run(args),
            Self::Import(args) => import::run(args),
        }
    }
}
