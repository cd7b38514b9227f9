//! The subcommands. Each has a file with its `Args` and its `run`.

use anyhow::Result;

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self) -> Result<Exit> {
        match self {}
    }
}
