//! Our own boards: scores every stored run, and each task's reference and controls. Cells are scored
//! in parallel and their evidence is handed on at once, so memory does not grow with them. Of a
//! private task only the name and the scores leave this module.

use std::collections::BTreeMap;

use anyhow::Result;
use board::{Board, BoardId, Entry, Method, Provenance, SystemCard};
use phases::Engine;
use serde::Serialize;

use super::cache::{Cache, digest};
use super::entries::{self, CellToScore};
use super::scored::ScoredCell;
use super::systems::{self, System};
use super::{cell, threads};
use crate::store::Data;

pub(crate) const OWN_BOARDS: [BoardId; 2] = [BoardId::Evaluated, BoardId::Forks];

/// A scored board, and the tasks behind it.
#[derive(Serialize)]
pub(crate) struct Evaluation {
    pub(crate) board: Board,
    /// When the newest run was filed.
    pub(crate) as_of: Option<String>,
    pub(crate) measured: Measured,
    /// The tasks that may be shown, each with its files by their paths.
    pub(crate) tasks: Vec<(SystemCard, BTreeMap<String, String>)>,
}

/// What made a board's scores.
#[derive(Clone, Serialize)]
pub(crate) struct Measured {
    pub(crate) engine: &'static str,
    /// Its `task_revision` is a hash of those of all the systems.
    pub(crate) made_by: Provenance,
    /// Each system's, by its id.
    pub(crate) task_revisions: BTreeMap<String, String>,
}

/// A scored cell, with all else that its files in the output are made from.
#[derive(Serialize)]
pub(crate) struct CellEvidence<'a> {
    pub(crate) board: BoardId,
    /// Without its cells.
    pub(crate) entry: &'a Entry,
    pub(crate) system: board::System,
    /// None for a private task.
    pub(crate) card: Option<&'a SystemCard>,
    /// The text of the system's reference, if the board shows it.
    pub(crate) reference: Option<&'a str>,
    pub(crate) scored: &'a ScoredCell,
}

pub(crate) struct Evaluator<'a> {
    pub(crate) data: &'a Data,
    pub(crate) engine: &'a dyn Engine,
    /// Whether private tasks are shown like public ones, for their owner's eyes.
    pub(crate) reveals: bool,
}

impl Evaluator<'_> {
    /// Scores what is not in the cache. `keep` gets each cell with its evidence, on any thread, and
    /// says what to keep of it.
    pub(crate) fn evaluate<T: Send>(
        &self,
        boards: &[BoardId],
        keep: impl Fn(&CellEvidence) -> Result<T> + Sync,
    ) -> Result<Vec<(Evaluation, Vec<T>)>> {
        let cache = Cache::open(self.data);
        // A malformed task on any board is reported before anything is scored.
        let load = |&id| Ok((id, systems::load(self.data, id, &cache)?));
        let loaded: Vec<_> = boards.iter().map(load).collect::<Result<_>>()?;
        let evaluate = |(id, systems)| self.board(id, systems, &cache, &keep);
        let evaluated = loaded.into_iter().map(evaluate).collect::<Result<_>>()?;
        cache.close(boards == OWN_BOARDS);
        Ok(evaluated)
    }

    fn board<T: Send>(
        &self,
        id: BoardId,
        systems: Vec<System>,
        cache: &Cache,
        keep: &(impl Fn(&CellEvidence) -> Result<T> + Sync),
    ) -> Result<(Evaluation, Vec<T>)> {
        let (mut entries, jobs) = entries::gather(self.data, &systems)?;
        let score = |job: &CellToScore| {
            let (entry, summary) = (&entries[&job.entry], &job.system.summary);
            let system = job.system.column(self.reveals);
            let mut scored = cell::score(job, self.engine, cache);
            if system.private {
                scored.keep_only_scores();
            }
            if id == BoardId::Forks && entry.method == Some(Method::NoSource) {
                // These runs were paid for once, on their system.
                for run in &mut scored.cell.runs {
                    (run.tokens, run.cost_usd, run.calls) = (None, None, None);
                }
            }
            let has_reference = !system.private && self.data.shows_own_specs(&system.id);
            let kept = keep(&CellEvidence {
                board: id,
                entry,
                card: (!system.private).then_some(&summary.card),
                reference: has_reference.then_some(&summary.reference.spec),
                system,
                scored: &scored,
            })?;
            Ok((kept, scored.cell, scored.filed_at))
        };
        let scored = threads::in_parallel(&jobs, None, score)?;
        let scored: Vec<_> = scored.into_iter().collect::<Result<_>>()?;

        let (mut as_of, mut kept) = (None, Vec::new());
        for (job, (of_cell, cell, filed_at)) in jobs.iter().zip(scored) {
            as_of = as_of.max(filed_at);
            kept.push(of_cell);
            let entry = entries.entry(job.entry.clone()).or_default();
            entry.cells.push(cell);
        }
        entries.retain(|_, entry| !entry.cells.is_empty());
        let board = Board {
            id,
            credit: None,
            systems: systems.iter().map(|it| it.column(self.reveals)).collect(),
            entries: entries.into_values().collect(),
        };
        Ok((self.describe(board, as_of, systems)?, kept))
    }

    fn describe(
        &self,
        board: Board,
        as_of: Option<String>,
        systems: Vec<System>,
    ) -> Result<Evaluation> {
        let revision = |it: &System| (it.summary.card.id.clone(), it.summary.revision.clone());
        let task_revisions = BTreeMap::from_iter(systems.iter().map(revision));
        let of_all = digest([Some(&*serde_json::to_string(&task_revisions)?)]);
        let shown = systems.into_iter().zip(&board.systems);
        let shown = shown.filter(|(_, column)| !column.private);
        Ok(Evaluation {
            tasks: shown.map(|(it, _)| (it.summary.card, it.files)).collect(),
            board,
            as_of,
            measured: Measured {
                engine: self.engine.name(),
                made_by: self.engine.provenance(&of_all[..12]),
                task_revisions,
            },
        })
    }
}
