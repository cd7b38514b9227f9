//! Files the specs that were found, each at most once, and scores the cells that they are in.

use std::collections::BTreeMap;

use anyhow::Result;
use board::Method;
use phases::Engine;

use super::archive;
use super::found::FoundSpec;
use crate::models::sweep::score_columns;
use crate::scoring::RunScorer;
use crate::scoring::threads::in_parallel;
use crate::store::files;
use crate::store::{Data, EntryFile, RunRecord, StoredRun, check_entry_id};
use crate::terminal::table;

/// These specs answer other prompts than ours, so their entries take no run of our methods.
const METHOD: Method = Method::Imported;
const DESCRIPTION: &str = "Imported from the original benchmark's folders, and scored anew.";

const HEADINGS: &str = "cell,new runs,runs,P1,P2,P3,P4,overall";

/// Returns a table with the best run of each cell.
pub(crate) fn file_and_score(
    specs: Vec<FoundSpec>,
    data: &Data,
    engine: &dyn Engine,
) -> Result<String> {
    let mut cells: BTreeMap<_, Vec<FoundSpec>> = BTreeMap::new();
    for spec in specs {
        match entry_for(&spec, data) {
            Ok(entry) => (cells.entry((entry, spec.system.clone())).or_default()).push(spec),
            Err(error) => eprintln!("warning: {} is left out: {error:#}", spec.origin),
        }
    }
    let mut scorers = BTreeMap::new();
    for (_, system) in cells.keys() {
        if !scorers.contains_key(system) {
            scorers.insert(system, RunScorer::new(data, system, engine)?);
        }
    }
    // A batch knows more of a run than an archive does, so its copy is the one to keep.
    let mut added = BTreeMap::new();
    for from_archive in [false, true] {
        for (cell @ (entry, system), specs) in &cells {
            let module = scorers[system].task().module();
            let specs = specs.iter();
            for spec in specs.filter(|spec| is_archived(&spec.origin) == from_archive) {
                *added.entry(cell).or_insert(0) += usize::from(file(spec, entry, module, data)?);
            }
        }
    }
    let row = |&((entry, system), added): &(&(String, String), usize)| {
        let runs = data.runs(entry, system)?;
        let counts = [added, runs.len()].map(|count| count.to_string());
        let scores = score_columns(scorers[system].score(entry, runs).best_report());
        Ok([&[format!("{entry}/{system}")][..], &counts, &scores].concat())
    };
    let rows = in_parallel(&Vec::from_iter(added), None, row)?;
    Ok(table(HEADINGS, rows.into_iter().collect::<Result<_>>()?))
}

/// The model's own name, unless that entry holds runs that were made here.
fn entry_for(spec: &FoundSpec, data: &Data) -> Result<String> {
    data.check_system(&spec.system)?;
    let id = files::safe_name(&spec.model);
    check_entry_id(&id)?;
    data.check_if_new(&id)?;
    let is_free = data.entry_systems(&id)?.is_empty() && data.entry(&id)?.method.is_none();
    if is_free || data.entry(&id)?.method == Some(METHOD) {
        return Ok(id);
    }
    Ok(format!("{id}-{METHOD}"))
}

/// Says whether the spec was new.
fn file(spec: &FoundSpec, entry: &str, module: &str, data: &Data) -> Result<bool> {
    let _lock = data.lock_cell(entry, &spec.system)?;
    for other in data.entry_ids()? {
        if data.row_of(&other) == data.row_of(entry) {
            let runs = data.runs(&other, &spec.system)?;
            if runs.iter().any(|run| is_same(run, spec, module)) {
                return Ok(false);
            }
        }
    }
    let about = EntryFile {
        method: Some(METHOD),
        description: Some(DESCRIPTION.to_owned()),
        ..EntryFile::default()
    };
    data.open_entry(entry, &about)?;
    let record = RunRecord {
        tokens: spec.tokens,
        seconds: spec.seconds,
        imported_from: Some(spec.origin.clone()),
        ..RunRecord::default()
    };
    data.add_run(
        (entry, &spec.system),
        record,
        spec.files.named_files(module),
    )?;
    Ok(true)
}

/// Two runs of a batch may have the same text, but an archive only ever holds a copy of one.
fn is_same(run: &StoredRun, spec: &FoundSpec, module: &str) -> bool {
    let origin = run.record().ok().and_then(|record| record.imported_from);
    let may_be_copy = origin.is_some_and(|origin| {
        origin == spec.origin || is_archived(&origin) || is_archived(&spec.origin)
    });
    may_be_copy && (run.original(module)).is_ok_and(|files| files.spec == spec.files.spec)
}

fn is_archived(origin: &str) -> bool {
    origin.starts_with(archive::ORIGIN)
}
