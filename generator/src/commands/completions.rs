//! `sysmobench completions`: prints the script by which a shell completes commands and flags.

use anyhow::Result;
use clap_complete::Shell;

use crate::terminal::exit::{self, Exit};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell that will load the script
    shell: Shell,
}

pub(crate) fn run(args: Args, mut cli: clap::Command) -> Result<Exit> {
    // The generator panics if its writer fails, as a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut cli, "sysmobench", &mut script);
    exit::print(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Done)
}
