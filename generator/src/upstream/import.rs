//! Takes in whatever of the original benchmark lies at some paths: tables, and specs.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use phases::Engine;

use super::imported;
use super::published::ImportFile;
use crate::store::{Data, files};
use crate::terminal::exit;

/// The files that are taken from a folder. Every other table is derived from them.
const TABLES: [&str; 3] = ["data.json", "detail.csv", "detail_repaired.csv"];

pub(crate) fn import(paths: &[PathBuf], data: &Data, engine: &dyn Engine) -> Result<()> {
    let (mut sources, mut specs) = (Vec::new(), Vec::new());
    for path in paths {
        let before = sources.len() + specs.len();
        for file in tables_at(path)? {
            let source = ImportFile::read(&file)?;
            source.check_names()?;
            sources.push(source);
        }
        if path.is_dir() {
            specs.extend(imported::find(path, data)?);
        }
        ensure!(
            sources.len() + specs.len() > before,
            "{} holds none of {}, and no spec of a batch folder or an archive",
            path.display(),
            TABLES.join(", ")
        );
    }
    if !sources.is_empty() {
        import_tables(sources, data)?;
    }
    if !specs.is_empty() {
        exit::print(&imported::file_and_score(specs, data, engine)?)?;
        eprintln!(
            "A spec that lacks the contract's vocabulary gets P3 and P4 after `sysmobench bind`."
        );
    }
    Ok(())
}

fn import_tables(sources: Vec<ImportFile>, data: &Data) -> Result<()> {
    let _lock = data.lock()?;
    let mut published = data.own_published()?;
    let rows = published.import(sources, &data.built_in_published()?)?;
    let path = data.store_published(&published)?;
    let board = published.tables().board;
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
    ))
}

fn tables_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        let is_packed = |end| path.extension().is_some_and(|it| it == end);
        ensure!(
            !["zip", "tar", "gz", "tgz"].into_iter().any(is_packed),
            "unpack {} first, and import its folder",
            path.display()
        );
        return Ok(vec![path.to_owned()]);
    }
    // The second is where a checkout of the original benchmark has them.
    let checkout = path.join("docs/leaderboard");
    let folder = if checkout.is_dir() { &checkout } else { path };
    let mut found = files::children(folder)?;
    found.retain(|child| {
        let name = child.file_name().unwrap_or_default();
        TABLES.iter().any(|table| name.eq_ignore_ascii_case(table))
    });
    Ok(found)
}
