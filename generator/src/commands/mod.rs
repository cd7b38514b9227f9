//! The subcommands. Each has a file with its `Args` and its `run`.

mod batch;
mod bind;
mod build;
mod check;
mod completions;
mod flags;
mod fork;
mod help;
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
#[cfg(test)]
mod tests;

use anyhow::Result;
use clap::CommandFactory;

use crate::terminal::exit::Exit;
use help::examples;

/// Measures whether a language model can model a real system in TLA+.
#[derive(clap::Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(help_template = help::OVERVIEW, override_usage = "sysmobench <COMMAND> | --version")]
#[command(after_help = examples(&["sysmobench score my.tla --task spin"]) + "\n" + help::EXIT_STATUSES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    original: original::Args,
}

impl Cli {
    pub(crate) fn run(self) -> Result<Exit> {
        match self.command {
            Some(command) => command.run(),
            // Not `arg_required_else_help`, which takes TLA2TOOLS_JAR for an argument.
            None if std::env::args_os().len() == 1 => {
                eprintln!("{}", Self::command().render_help().to_string().trim_end());
                Ok(Exit::BadInput)
            }
            None => original::run(self.original),
        }
    }
}

#[derive(clap::Subcommand)]
enum Command {
    /// Score one spec in all four phases
    #[command(after_help = examples(&[
        "sysmobench score my.tla --task spin",
        "sysmobench score reply.md --task etcd --json",
    ]))]
    Score(score::Args),
    /// Check any TLA+ spec, as SANY and TLC would
    ///
    /// `--engine tlc` takes none of --itf, --max-states and --max-steps.
    #[command(after_help = examples(&[
        "sysmobench check Jobs.tla --workers 2",
        "sysmobench check Jobs.tla --simulate 1000 --depth 50",
    ]))]
    Check(check::Args),
    /// Write or check a binding, for a spec with names of its own
    #[command(after_help = examples(&["sysmobench bind latch.tla --task spin"]))]
    Bind(bind::Args),
    /// Print what a model is asked for a task
    #[command(after_help = examples(&["sysmobench prompt --task spin > prompt.md"]))]
    Prompt(prompt::Args),
    /// File a reply or a spec as a run
    #[command(after_help = examples(&["sysmobench submit reply.md --task spin --entry mine --model my-model"]))]
    Submit(submit::Args),
    /// Have models write specs, and file and score each as a run
    ///
    /// A cell is one model's runs on one system. The same command resumes a batch that was stopped.
    #[command(after_help = examples(&[
        "sysmobench batch --all --model mine --dry-run",
        "sysmobench batch --systems spin,etcd --model mine --runs 3",
    ]))]
    Batch(batch::Args),
    /// Mend the stored runs that fail P1 or meet an error in P2
    #[command(after_help = examples(&["sysmobench repair --cells mine/spin --dry-run"]))]
    Repair(repair::Args),
    /// Score what changed, and write the tables, archive and site
    #[command(after_help = examples(&["sysmobench build --out out --base-path /bench/"]))]
    Build(build::Args),
    /// Build, then serve the site on this machine
    #[command(after_help = examples(&["sysmobench serve --port 3000"]))]
    Serve(serve::Args),
    /// Rank a board under other weights
    #[command(after_help = examples(&["sysmobench reweight --weights 1,1,1,5 --compare --top 5"]))]
    Reweight(reweight::Args),
    /// Scaffold or prove a task
    #[command(after_help = examples(&["sysmobench system new gate", "sysmobench system verify gate"]))]
    System(system::Args),
    /// Make a fork: a system with small changes of behaviour
    #[command(after_help = examples(&["sysmobench fork draw etcd --seed 7"]))]
    Fork(fork::Args),
    /// Take in the original benchmark's tables, specs or batch folders
    #[command(after_help = examples(&["sysmobench import detail.csv detail_repaired.csv data.json"]))]
    Import(import::Args),
    /// The original benchmark's flags, which also work with no command
    ///
    /// They measure one metric of one spec, which a model writes or a file holds.
    #[command(after_help = examples(&[
        "sysmobench original --task spin --model mine --metric runtime_check",
        "sysmobench original --task spin --spec-file my.tla",
        "sysmobench original --list-tasks",
    ]))]
    Original(original::Args),
    /// Download the official TLC, for `--engine tlc`
    #[command(after_help = examples(&["sysmobench setup"]))]
    Setup(setup::Args),
    /// Print the JSON Schema of a board's data.json
    #[command(after_help = examples(&["sysmobench schema > data.schema.json"]))]
    Schema,
    /// Print the completion script for a shell
    #[command(after_help = examples(&["source <(sysmobench completions bash)"]))]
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
            Self::Original(args) => original::run(args),
            Self::Schema => schema::run(),
            Self::Completions(args) => completions::run(args, Cli::command()),
        }
    }
}
