//! `system`: scaffolds a task, and proves one.

mod new;
mod replay;
mod verify;

use anyhow::Result;

use crate::terminal::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Scaffold a task in your data folder, with a harness template and a brief
    New(new::Args),
    /// Prove that a task's traces, reference, properties and mutants fit together
    Verify(verify::Args),
    /// Compare a task's reference with every step of fresh recordings
    Replay(replay::Args),
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    match args.command {
        Command::New(args) => new::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Replay(args) => replay::run(args),
    }
}
