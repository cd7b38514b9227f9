//! The evaluated board: scores every stored run, and each task's reference and controls. Cells are
//! scored in parallel and their evidence is handed on at once, so memory does not grow with them.

mod cache;
mod cell;
pub(crate) mod child;
mod entries;
pub(crate) mod java;
mod judge;
mod scored;
mod systems;
pub(crate) mod threads;

use std::collections::BTreeMap;

use anyhow::Result;
use board::{Board, BoardId, Entry, Group, Kind, Ranking, SystemCard, View};
use cache::Cache;
use entries::Job;
use phases::Engine;
use rayon::prelude::*;
use serde::Serialize;

use crate::store::Data;
use crate::upstream::tables::{Cells, Listing, Sheet};
pub(crate) use judge::Judge;
use scored::ScoredCell;

/// The scored board, and the tasks behind it.
#[derive(Serialize)]
pub(crate) struct Evaluation {
    pub(crate) sheet: Sheet,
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

/// Scores what is not in the cache, in the pool of [`crate::scoring::threads`] that it is called in. `keep`
/// gets each cell with its evidence, on any thread.
pub(crate) fn evaluate(
    data: &Data,
    engine: &dyn Engine,
    keep: impl Fn(&Evidence) -> Result<()> + Sync,
) -> Result<Evaluation> {
    let cache = Cache::open(data);
    let systems = systems::load(data, &cache)?;
    let (mut entries, jobs) = entries::gather(data, &systems)?;
    let score = |job: &Job| {
        let (scored, outline) = (cell::score(job, engine, &cache), &job.system.outline);
        let is_shown = data.shows_own_specs(&outline.card.id);
        keep(&Evidence {
            entry: &entries[&job.entry],
            system: job.system.column(),
            card: &outline.card,
            reference: is_shown.then_some(&outline.reference.spec),
            scored: &scored,
        })?;
        Ok((scored.figures(), scored.cell, scored.filed_at))
    };
    // Cells differ a thousandfold in cost, so each is a piece of work of its own.
    let scored = jobs.par_iter().with_max_len(1).map(score);
    let scored: Vec<_> = scored.collect::<Result<_>>()?;
    cache.close();

    let mut figures: BTreeMap<&str, Cells> = BTreeMap::new();
    let mut as_of = None;
    for (job, (cell_figures, cell, filed_at)) in jobs.iter().zip(scored) {
        as_of = as_of.max(filed_at);
        let of_entry = figures.entry(&job.entry).or_default();
        of_entry.insert(cell.system.clone(), cell_figures);
        entries
            .entry(job.entry.clone())
            .or_default()
            .cells
            .push(cell);
    }
    entries.retain(|_, entry| !entry.cells.is_empty());
    let board = Board {
        id: BoardId::Evaluated,
        credit: None,
        systems: systems.iter().map(systems::System::column).collect(),
        entries: entries.into_values().collect(),
    };
    let entries = listings(data, &board, figures);
    let tasks = systems.into_iter().map(|it| (it.outline.card, it.files));
    let (systems, task_files) = tasks.unzip();
    Ok(Evaluation {
        sheet: Sheet {
            board,
            as_of,
            entries,
        },
        systems,
        task_files,
    })
}

/// Every cell is archived. The summaries list the ranked entries, then the bound ones, then the
/// rest, and leave out the tasks' own specs.
fn listings(data: &Data, board: &Board, mut figures: BTreeMap<&str, Cells>) -> Vec<Listing> {
    let mut rows = Ranking::new(board, &View::default()).rows;
    rows.sort_by_key(|row| row.entry);
    let listing = |(entry, row): (&Entry, board::Row)| {
        let part = match row.group {
            Group::Ranked => 0,
            Group::Bound => 1,
            Group::Unranked(_) => 2,
        };
        let abandoned = data.is_abandoned(&entry.id);
        let is_own = matches!(entry.kind, Kind::Reference | Kind::Control);
        let summary = (!is_own && !abandoned).then_some(part);
        Listing {
            id: entry.id.clone(),
            cells: figures.remove(&*entry.id).unwrap_or_default(),
            abandoned,
            summary,
            repaired_summary: summary,
            archived: true,
        }
    };
    board.entries.iter().zip(rows).map(listing).collect()
}
