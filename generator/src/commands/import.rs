//! `sysmobench import`: makes the original benchmark's tables the published board, and its specs
//! runs of the evaluated one.

use std::path::PathBuf;

use anyhow::Result;

use crate::commands::flags::{DataArgs, EngineArgs};
use crate::terminal::exit::Exit;
use crate::upstream::import;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// detail.csv, detail_repaired.csv or data.json; a spec archive; a batch folder; or a folder
    /// that holds any of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let (data, engine) = (args.data.open_for_adding()?, args.engine.open()?);
    import(&args.paths, &data, &*engine)?;
    Ok(Exit::Done)
}
