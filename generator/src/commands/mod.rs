//! The subcommands. Each has a file with its `Args` and its `run`.

mod import;
mod prompt;
mod reweight;
mod score;
mod submit;
mod system;

use anyhow::Result;

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Rank a board under other weights
    Reweight(reweight::Args),
    /// Take in the original benchmark's tables as the published board
    Import(import::Args),
    /// Score one spec in all four phases
    Score(score::Args),
    /// Print what a model is asked for a task
    Prompt(prompt::Args),
    /// File a reply or a spec as a run
    Submit(submit::Args),
    /// Scaffold or prove a task
    System(system::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result<Exit> {
        match self {
            Self::Reweight(args) => reweight::run(args),
            Self::Import(args) => import::run(args),
            Self::Score(args) => score::run(args),
            Self::Prompt(args) => prompt::run(args),
            Self::Submit(args) => submit::run(args),
            Self::System(args) => system::run(args),
        }
    }
}
