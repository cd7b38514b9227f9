//! The `sysmobench` command: parses the arguments, runs one subcommand and prints its error once.

mod commands;
mod models;
mod publish;
mod scoring;
mod store;
mod terminal;
mod upstream;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::scoring::threads;
use crate::terminal::exit::{self, Exit};
use crate::upstream::single_cell;

/// Measures whether a language model can model a real system in TLA+.
#[derive(Parser)]
#[command(version, after_help = exit::HELP)]
#[command(args_conflicts_with_subcommands = true, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    single_cell: single_cell::Args,
}

impl Cli {
    fn run(self) -> anyhow::Result<Exit> {
        match self.command {
            Some(command) => command.run(),
            None => single_cell::run(self.single_cell),
        }
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let thread = std::thread::Builder::new().stack_size(threads::STACK_SIZE);
    let exit = match thread.spawn(|| cli.run()).map(|t| t.join()) {
        Ok(Ok(Ok(exit))) => exit,
        Ok(Ok(Err(error))) => exit::report(&error),
        // The panic has printed itself.
        Ok(Err(_)) => Exit::Fault,
        Err(error) => exit::report(&exit::fault(error)),
    };
    ExitCode::from(exit as u8)
}
