//! The subcommands. Each has a file with its `Args` and its `run`.

mod batch;
mod bind;
mod build;
mod check;
mod completions;
mod flags;
mod fork;
mod import;
mod original;
mod prompt;
mod repair;
mod reweight;
mod schema;
mod score;
mod serve;
mod setup;
mod submit;
mod system;

use anyhow::Result;
use clap::CommandFactory;

use crate::terminal::exit::{self, Exit};

/// Measures whether a language model can model a real system in TLA+.
#[derive(clap::Parser)]
#[command(version, after_help = exit::HELP)]
#[command(args_conflicts_with_subcommands = true, arg_required_else_help = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    single_cell: original::Args,
}

impl Cli {
    pub(crate) fn run(self) -> Result<Exit> {
        match self.command {
            Some(command) => command.run(),
            None => original::run(self.single_cell),
        }
    }
}

#[derive(clap::Subcommand)]
enum Command {
    /// Score what changed, then write the tables, the archive and the site
    Build(build::Args),
    /// Build, then serve the site on this machine
    Serve(serve::Args),
    /// Rank a board under other weights
    Reweight(reweight::Args),
    /// Take in the original benchmark's tables, spec archive or batch folders
    Import(import::Args),
    /// Score one spec in all four phases
    Score(score::Args),
    /// Write or check a binding, through which a spec in another vocabulary is scored
    Bind(bind::Args),
    /// Check any TLA+ spec, as SANY and TLC would
    Check(check::Args),
    /// Have models write specs, and file and score each as a run
    Batch(batch::Args),
    /// Print what a model is asked for a task
    Prompt(prompt::Args),
    /// File a reply or a spec as a run
    Submit(submit::Args),
    /// Mend the stored runs that fail P1 or meet an error in P2
    Repair(repair::Args),
    /// Scaffold or prove a task
    System(system::Args),
    /// Draw, patch or record a fork: a system with small changes of behaviour
    Fork(fork::Args),
    /// Download the official TLC, for `--engine tlc`
    Setup(setup::Args),
    /// Print the JSON Schema of a board's data.json
    Schema,
    /// Print the completion script for a shell
    Completions(completions::Args),
}

impl Command {
    fn run(self) -> Result<Exit> {
        match self {
            Self::Build(args) => build::run(args),
            Self::Serve(args) => serve::run(args),
            Self::Reweight(args) => reweight::run(args),
            Self::Import(args) => import::run(args),
            Self::Score(args) => score::run(args),
            Self::Bind(args) => bind::run(args),
            Self::Check(args) => check::run(args),
            Self::Batch(args) => batch::run(args),
            Self::Prompt(args) => prompt::run(args),
            Self::Submit(args) => submit::run(args),
            Self::Setup(args) => setup::run(args),
            Self::Repair(args) => repair::run(args),
            Self::System(args) => system::run(args),
            Self::Fork(args) => fork::run(args),
            Self::Schema => schema::run(),
            Self::Completions(args) => completions::run(args, Cli::command()),
        }
    }
}
