//! `system`: scaffolds a task, and proves one.

mod new;
mod replay;
mod verify;

use anyhow::Result;

use crate::commands::help::examples;
use crate::terminal::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Scaffold a task in your data folder, with a harness template and a brief
    #[command(after_help = examples(&["sysmobench system new gate"]))]
    New(new::Args),
    /// Prove that a task's traces, reference, properties and mutants fit together
    #[command(after_help = examples(&["sysmobench system verify spin --mutants"]))]
    Verify(verify::Args),
    /// Compare a task's reference with every step of fresh recordings
    #[command(after_help = examples(&["sysmobench system replay spin --from recordings"]))]
    Replay(replay::Args),
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    match args.command {
        Command::New(args) => new::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Replay(args) => replay::run(args),
    }
}
