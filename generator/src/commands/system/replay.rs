//! `system replay`: tests a task's reference on recordings that the task does not have.

use std::path::PathBuf;

use anyhow::Result;

use crate::commands::flags::DataArgs;
use crate::scoring::recordings;
use crate::terminal::exit::{self, Exit};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The system or fork
    id: String,
    /// The folder of recordings
    #[arg(long, value_name = "DIR")]
    from: PathBuf,
    #[command(flatten)]
    data: DataArgs,
}

pub(super) fn run(Args { id, from, data }: Args) -> Result<Exit> {
    let (text, exit) = match recordings::replay(&data.open()?, &id, &from)? {
        Ok(steps) => (
            format!("the reference takes exactly the recorded step, all {steps} times"),
            Exit::Done,
        ),
        Err(fault) => (fault, Exit::FellShort),
    };
    exit::print(&format!("{id}: {text}\n"))?;
    Ok(exit)
}
