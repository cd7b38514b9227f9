//! The evaluated board: scores every stored run, and each task's reference and controls. Cells are
//! scored in parallel and their evidence is handed on at once, so memory does not grow with them.

mod cache;
mod cell;
pub(crate) mod check;
pub(crate) mod child;
mod entries;
pub(crate) mod java;
mod judge;
pub(crate) mod recordings;
mod scored;
mod systems;
pub(crate) mod threads;

use std::collections::BTreeMap;

use anyhow::Result;
use board::{Board, BoardId, Entry, Provenance, SystemCard};
use cache::Cache;
use entries::Job;
use phases::Engine;
use serde::Serialize;

use crate::store::Data;
pub(crate) use judge::{Judge, best_of};
pub(crate) use scored::ScoredCell;

/// The scored board, and the tasks behind it.
#[derive(Serialize)]
pub(crate) struct Evaluation {
    pub(crate) board: Board,
    /// When the newest run was filed.
    pub(crate) as_of: Option<String>,
    pub(crate) engine: &'static str,
    /// Its `task_revision` is a hash of those of all the systems.
    pub(crate) made_by: Provenance,
    /// Each system's, by its id.
    pub(crate) task_revisions: BTreeMap<String, String>,
    pub(crate) systems: Vec<SystemCard>,
    /// The files of each system's task, by their paths.
    pub(crate) task_files: Vec<BTreeMap<String, String>>,
}

/// A scored cell, with all else that its files in the output are made from.
#[derive(Serialize)]
pub(crate) struct Evidence<'a> {
    /// Without its cells.
    pub(crate) entry: &'a Entry,
    pub(crate) system: board::System,
    pub(crate) card: &'a SystemCard,
    /// The text of the system's reference, if the board shows it.
    pub(crate) reference: Option<&'a str>,
    pub(crate) scored: &'a ScoredCell,
}

/// Scores what is not in the cache. `keep`
/// gets each cell with its evidence, on any thread, and says what to keep of it.
pub(crate) fn evaluate<T: Send>(
    data: &Data,
    engine: &dyn Engine,
    keep: impl Fn(&Evidence) -> Result<T> + Sync,
) -> Result<(Evaluation, Vec<T>)> {
    let cache = Cache::open(data);
    let systems = systems::load(data, &cache)?;
    let (mut entries, jobs) = entries::gather(data, &systems)?;
    let score = |job: &Job| {
        let (scored, outline) = (cell::score(job, engine, &cache), &job.system.outline);
        let is_shown = data.shows_own_specs(&outline.card.id);
        let kept = keep(&Evidence {
            entry: &entries[&job.entry],
            system: job.system.column(),
            card: &outline.card,
            reference: is_shown.then_some(&outline.reference.spec),
            scored: &scored,
        })?;
        Ok((kept, scored.cell, scored.filed_at))
    };
    let scored = threads::in_parallel(&jobs, None, score)?;
    let scored: Vec<_> = scored.into_iter().collect::<Result<_>>()?;
    cache.close();

    let (mut as_of, mut kept) = (None, Vec::new());
    for (job, (of_cell, cell, filed_at)) in jobs.iter().zip(scored) {
        as_of = as_of.max(filed_at);
        kept.push(of_cell);
        let entry = entries.entry(job.entry.clone()).or_default();
        entry.cells.push(cell);
    }
    entries.retain(|_, entry| !entry.cells.is_empty());
    let board = Board {
        id: BoardId::Evaluated,
        credit: None,
        systems: systems.iter().map(systems::System::column).collect(),
        entries: entries.into_values().collect(),
    };
    let revision = |it: &systems::System| (it.column().id, it.outline.revision.clone());
    let task_revisions = BTreeMap::from_iter(systems.iter().map(revision));
    let of_all = cache::digest([Some(&*serde_json::to_string(&task_revisions)?)]);
    let tasks = systems.into_iter().map(|it| (it.outline.card, it.files));
    let (systems, task_files) = tasks.unzip();
    let evaluation = Evaluation {
        board,
        as_of,
        engine: engine.name(),
        made_by: engine.provenance(&of_all[..12]),
        task_revisions,
        systems,
        task_files,
    };
    Ok((evaluation, kept))
}
