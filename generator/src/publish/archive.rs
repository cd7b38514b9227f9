//! A cell's files in the archive: its specs, with their reports.

use anyhow::Result;
use board::{ScoredSpec, Variant};

use crate::scoring::ScoredCell;
use crate::upstream::tables::{self, Archived};

/// The best run, as it was and as it was repaired, as files of the archive in the folder `board`.
pub(super) fn files(scored: &ScoredCell, board: &str) -> Result<Vec<Archived>> {
    let Some(original) = scored.best(Variant::Original) else {
        return Ok(Vec::new());
    };
    let repaired = scored.best(Variant::Repaired);
    let mut as_written = texts(scored, original);
    as_written.extend(tables::report_files(&original.report)?);
    let mut as_repaired = texts(scored, repaired.unwrap_or(original));
    if let Some(repaired) = repaired {
        as_repaired.extend(tables::report_files(&repaired.report)?);
    }
    let mut repairs = scored.repairs.iter();
    if let Some((_, manifest, report)) = repairs.find(|it| it.0 == original.number) {
        as_repaired.extend(tables::repair_files(manifest, report.as_deref())?);
    }
    let within = |(part, files): (&str, Vec<Archived>)| {
        let folder = format!("{board}/{part}/{}/{}", scored.entry, scored.cell.system);
        (files.into_iter()).map(move |(name, text)| (format!("{folder}/{name}"), text))
    };
    let parts = [("specs", as_written), ("specs_repaired", as_repaired)];
    Ok(parts.into_iter().flat_map(within).collect())
}

fn texts(scored: &ScoredCell, spec: &ScoredSpec) -> Vec<Archived> {
    let named = spec.submission.named_files(&scored.module);
    named.map(|(name, text)| (name, text.to_owned())).collect()
}
