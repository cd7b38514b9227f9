//! `original`: the original benchmark's flags, which measure one metric of one spec. They also work
//! without the command's name.

use anyhow::Result;

use crate::commands::flags::{AuthorArgs, DataArgs, EngineArgs, ModelsArgs};
use crate::terminal::exit::{self, Exit};
use crate::upstream::single_cell;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    original: single_cell::Args,
    #[command(flatten)]
    models: ModelsArgs,
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    authors: AuthorArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let data = args.data.open()?;
    if let Some(lists) = args.original.lists.text(&data, || args.models.open())? {
        exit::print(&lists)?;
        return Ok(Exit::Done);
    }
    let (models, engine) = (args.models.open()?, args.engine.open()?);
    let (binds, translates) = args.original.needs();
    let authors = args.authors.names().open(&models, binds, translates)?;
    single_cell::run(&args.original, &data, &models, &*engine, &authors)
}
