//! A cell's files in the archive: every run under `runs/`, and the best one also where the original
//! benchmark has it.

use anyhow::Result;
use board::{ScoredSpec, Variant};

use crate::scoring::ScoredCell;
use crate::store::files::to_json;
use crate::upstream::tables::{self, Archived};

/// As paths from the top of the output and texts. `board` is the board's folder.
pub(super) fn files(scored: &ScoredCell, board: &str) -> Result<Vec<Archived>> {
    let (entry, system, mut all) = (&scored.entry, &scored.cell.system, Vec::new());
    let mut add = |part: &str, below: &str, files: Vec<Archived>| {
        let folder = format!("{board}/{part}/{entry}/{system}{below}");
        for (name, text) in files {
            all.push((format!("{folder}/{name}"), text));
        }
    };
    for (number, record) in &scored.records {
        let file = ("run.json".to_owned(), to_json(record)?);
        add("runs", &format!("/run_{number}"), vec![file]);
    }
    for spec in &scored.specs {
        let below = match spec.variant {
            Variant::Original => format!("/run_{}", spec.number),
            Variant::Repaired => format!("/run_{}/repaired", spec.number),
        };
        add("runs", &below, with_reports(scored, spec)?);
    }
    if let Some(original) = scored.best(Variant::Original) {
        add("specs", "", with_reports(scored, original)?);
        let repaired = match scored.best(Variant::Repaired) {
            Some(repaired) => with_reports(scored, repaired)?,
            None => texts(scored, original),
        };
        add("specs_repaired", "", repaired);
    }
    Ok(all)
}

fn with_reports(scored: &ScoredCell, spec: &ScoredSpec) -> Result<Vec<Archived>> {
    let mut files = texts(scored, spec);
    files.extend(tables::report_files(&spec.report)?);
    let repair = scored.repairs.iter().find(|it| it.0 == spec.number);
    if let (Variant::Repaired, Some((_, manifest, report))) = (spec.variant, repair) {
        files.extend(tables::repair_files(manifest, report.as_deref())?);
    }
    Ok(files)
}

fn texts(scored: &ScoredCell, spec: &ScoredSpec) -> Vec<Archived> {
    let named = spec.submission.named_files(&scored.module);
    named.map(|(name, text)| (name, text.to_owned())).collect()
}
