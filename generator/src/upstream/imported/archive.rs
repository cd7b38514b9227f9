//! A spec archive: `specs/<model>/<system>/`, with the best run of each cell.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::found::{FoundSpec, children, name, read_spec, specs_in, unless_faulty};

/// How the origin of an archived spec starts.
pub(super) const ORIGIN: &str = "specs/";

pub(super) fn find(folder: &Path, systems: &[String]) -> Vec<FoundSpec> {
    // The first is where a checkout of the original benchmark has it.
    let places = ["docs/leaderboard/specs", "specs", ""].map(|place| cells(&folder.join(place)));
    let is_archive = |cells: &Vec<PathBuf>| cells.iter().any(|cell| systems.contains(&name(cell)));
    let cells = places.into_iter().find(is_archive).unwrap_or_default();
    let read = |cell: &PathBuf| unless_faulty(cell, read_cell(cell));
    cells.iter().filter_map(read).collect()
}

/// The folders two levels down that hold a spec.
fn cells(archive: &Path) -> Vec<PathBuf> {
    let cells = children(archive).into_iter().flat_map(|it| children(&it));
    cells.filter(|cell| !specs_in(cell).is_empty()).collect()
}

fn read_cell(cell: &Path) -> Result<FoundSpec> {
    ensure!(
        !cell.join("repair_manifest.json").exists(),
        "it is a repair, not what the model wrote; import specs/"
    );
    let specs = specs_in(cell);
    let read: Vec<_> = specs
        .iter()
        .map(|it| read_spec(it))
        .collect::<Result<_>>()?;
    let mut whole = read
        .into_iter()
        .filter(|it| it.modules.len() + 1 == specs.len());
    let files = whole
        .next()
        .context("it holds more than one .tla file, and none needs all the others")?;
    let (model, system) = (name(cell.parent().unwrap_or(cell)), name(cell));
    Ok(FoundSpec {
        origin: format!("{ORIGIN}{model}/{system}"),
        model,
        system,
        files,
        tokens: None,
        seconds: None,
    })
}
