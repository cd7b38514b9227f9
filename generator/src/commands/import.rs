//! `sysmobench import`: makes the original benchmark's tables the published board.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::data::DataArgs;
use crate::exit::{self, Exit};
use crate::published::Source;

/// The files that are taken from a folder. Every other table is derived from them.
const TABLES: [&str; 3] = ["data.json", "detail.csv", "detail_repaired.csv"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// detail.csv, detail_repaired.csv or data.json, or a folder that holds them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let mut sources = Vec::new();
    for path in &args.paths {
        for file in tables_at(path)? {
            let source = Source::read(&file)?;
            source.check_names()?;
            sources.push(source);
        }
    }
    let data = args.data.open_for_adding()?;
    let _lock = data.lock()?;
    let mut published = data.own_published()?;
    let rows = published.import(sources, &data.built_in_published()?)?;
    let path = data.store_published(&published)?;
    let board = published.sheet().board;
    let ranked = board
        .entries
        .iter()
        .filter(|entry| entry.unranked.is_none());
    exit::print(&format!(
        "Read {rows} rows. {} now has {} entries, {} of them ranked, on {} systems.\n",
        path.display(),
        board.entries.len(),
        ranked.count(),
        board.systems.len(),
    ))?;
    Ok(Exit::Done)
}

fn tables_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    // The second is where a checkout of the original benchmark has them.
    let checkout = path.join("docs/leaderboard");
    let folder = if checkout.is_dir() { &checkout } else { path };
    let mut found = Vec::new();
    for child in folder
        .read_dir()
        .with_context(|| format!("cannot list {}", folder.display()))?
    {
        let child = child?;
        if TABLES
            .iter()
            .any(|name| child.file_name().eq_ignore_ascii_case(name))
        {
            found.push(child.path());
        }
    }
    ensure!(
        !found.is_empty(),
        "{} holds none of {}",
        folder.display(),
        TABLES.join(", ")
    );
    found.sort();
    Ok(found)
}
