//! The `sysmobench` command: parses the arguments, runs one subcommand and prints its error once.

#[macro_use]
mod terminal;

mod commands;
mod models;
mod publish;
mod scoring;
mod store;
mod upstream;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Cli;
use crate::scoring::threads;
use crate::terminal::exit::{self};

/// A search makes and drops small values all the time, which this does faster than the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // Even the flags are read there: on Windows the main thread has only 1 MB.
    let ran = threads::on_large_stack(|| Cli::parse().run()).flatten();
    let exit = ran.unwrap_or_else(|error| exit::report(&error));
    ExitCode::from(exit as u8)
}
