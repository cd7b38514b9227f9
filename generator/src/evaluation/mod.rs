//! The evaluated board: scores every stored run, and each task's reference and controls. Cells are
//! scored in parallel and their evidence is handed on at once, so memory does not grow with them.

mod cache;
mod cell;
mod entries;
mod judge;
mod systems;

use std::collections::BTreeMap;

use anyhow::Result;
use board::{Board, BoardId, Group, Kind, Ranking, SystemCard, View};
use phases::Engine;
use rayon::prelude::*;

use crate::data::Data;
use crate::tables::{Cells, Listing, Sheet};
use crate::threads;
use cache::Cache;
#[cfg(feature = "pages")]
pub(crate) use cell::RunFiles;
pub(crate) use cell::ScoredCell;
use entries::Job;
pub(crate) use judge::Judge;

/// The scored board, and the tasks behind it.
#[cfg_attr(
    not(feature = "pages"),
    expect(dead_code, reason = "the tasks are for the site")
)]
pub(crate) struct Evaluation {
    pub(crate) sheet: Sheet,
    pub(crate) systems: Vec<SystemCard>,
    /// Each task's files, by the id of its system.
    pub(crate) task_files: BTreeMap<String, BTreeMap<String, String>>,
}

/// Scores what is not in the cache. `keep` gets each cell with its evidence, on any thread.
pub(crate) fn evaluate(
    data: &Data,
    engine: &dyn Engine,
    keep: impl Fn(&ScoredCell) -> Result<()> + Sync,
) -> Result<Evaluation> {
    threads::pool()?.install(|| {
        let cache = Cache::open(data);
        let systems = systems::load(data)?;
        let (mut entries, jobs) = entries::gather(data, &systems)?;
        let score = |job: &Job| {
            let cell = cell::score(job, engine, &cache);
            keep(&cell)?;
            Ok((cell.cell, cell.figures, cell.filed_at))
        };
        // Cells differ a thousandfold in cost, so each is a piece of work of its own.
        let scored: Vec<_> = jobs
            .par_iter()
            .with_max_len(1)
            .map(score)
            .collect::<Result<_>>()?;
        cache.close();

        let mut figures: BTreeMap<&str, Cells> = BTreeMap::new();
        let mut as_of = None;
        for (job, (cell, cell_figures, filed_at)) in jobs.iter().zip(scored) {
            as_of = as_of.max(filed_at);
            figures
                .entry(&job.entry)
                .or_default()
                .insert(cell.system.clone(), cell_figures);
            entries
                .entry(job.entry.clone())
                .or_default()
                .cells
                .push(cell);
        }
        let board = Board {
            id: BoardId::Evaluated,
            credit: None,
            systems: systems.iter().map(systems::System::column).collect(),
            entries: entries
                .into_values()
                .filter(|entry| !entry.cells.is_empty())
                .collect(),
        };
        let entries = listings(data, &board, figures);
        Ok(Evaluation {
            sheet: Sheet {
                board,
                as_of,
                entries,
            },
            systems: systems.iter().map(|system| system.card.clone()).collect(),
            task_files: systems
                .into_iter()
                .map(|system| (system.card.id, system.files))
                .collect(),
        })
    })
}

/// Every cell is archived. The summaries list the ranked entries, then the bound ones, then the
/// rest, and leave out the tasks' own specs.
fn listings(data: &Data, board: &Board, mut figures: BTreeMap<&str, Cells>) -> Vec<Listing> {
    let mut rows = Ranking::new(board, &View::default()).rows;
    rows.sort_by_key(|row| row.entry);
    let listing = |(entry, row): (&board::Entry, board::Row)| {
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
