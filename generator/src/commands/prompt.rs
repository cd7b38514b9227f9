//! `prompt`: prints what a model is asked for one task.

use std::path::PathBuf;

use anyhow::Result;

use crate::commands::flags::DataArgs;
use crate::models::spec::{Method, Prompt};
use crate::store::tasks;
use crate::terminal::exit::{self, Exit};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The system to model
    #[arg(long, value_name = "ID")]
    task: String,
    /// What the model is shown
    #[arg(long, value_enum, default_value = "direct_call")]
    method: Method,
    /// A checkout of the system's pinned commit [default: fetch it with git, once]
    #[arg(long, value_name = "DIR")]
    source_dir: Option<PathBuf>,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let data = args.data.open()?;
    let task = tasks::load_without_traces(&data, &args.task)?;
    let prompt = Prompt::new(&task, args.method, &data, args.source_dir.as_deref(), None)?;
    exit::print_exactly(&prompt.text())?;
    Ok(Exit::Done)
}
