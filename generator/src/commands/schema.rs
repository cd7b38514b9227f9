//! `sysmobench schema`: prints the JSON Schema of `data.json`.

use anyhow::Result;

use crate::terminal::exit::{self, Exit};
use crate::upstream::tables;

pub(crate) fn run() -> Result<Exit> {
    exit::print(&tables::schema()?)?;
    Ok(Exit::Done)
}
