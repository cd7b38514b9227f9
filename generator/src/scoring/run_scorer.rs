//! Scores single stored runs as `build` would, and leaves their reports in its cache.

use anyhow::Result;
use board::{Report, Variant};
use phases::Engine;
use task::Task;

use super::cache::Cache;
use super::cell;
use super::entries::{CellToScore, Specs};
use super::scored::ScoredCell;
use super::systems::{self, System};
use crate::store::{Data, StoredRun};

/// A task, with all that it takes to score runs on it.
pub(crate) struct RunScorer<'a> {
    system: System,
    pub(crate) engine: &'a dyn Engine,
    cache: Cache,
}

impl<'a> RunScorer<'a> {
    pub(crate) fn new(data: &Data, system: &str, engine: &'a dyn Engine) -> Result<Self> {
        let cache = Cache::unlocked(data);
        Ok(Self {
            system: systems::load_one(data, system, &cache)?,
            engine,
            cache,
        })
    }

    pub(crate) fn task(&self) -> &Task {
        self.system.task()
    }

    /// The cell that these runs make on the board, with their repairs.
    pub(crate) fn score(&self, entry: &str, runs: Vec<StoredRun>) -> ScoredCell {
        let job = CellToScore {
            entry: entry.to_owned(),
            system: &self.system,
            specs: Specs::Stored(runs),
        };
        cell::score(&job, self.engine, &self.cache)
    }

    /// The report on one spec of a run. If it cannot be had, a warning has said why.
    pub(crate) fn report(&self, entry: &str, run: &StoredRun, variant: Variant) -> Option<Report> {
        let scored = self.score(entry, vec![run.clone()]);
        Some(scored.spec(run.number, variant)?.report.clone())
    }
}
