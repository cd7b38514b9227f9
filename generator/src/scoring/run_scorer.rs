//! Scores single stored runs as `build` would, and leaves their reports in its cache.

use anyhow::Result;
use board::{Cell, Report, Run, Variant};
use phases::Engine;
use task::Task;

use super::cache::Cache;
use super::cell;
use super::entries::{Job, Specs};
use super::systems::{self, System};
use crate::store::{Data, StoredRun};

/// A task, with all that it takes to score runs on it.
pub(crate) struct RunScorer<'a> {
    system: System,
    engine: &'a dyn Engine,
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

    /// The report on a run's own spec. If it cannot be had, a warning has said why.
    pub(crate) fn score(&self, entry: &str, run: &StoredRun) -> Option<Report> {
        self.report(entry, run, Variant::Original)
    }

    /// [`Self::score`], for the run's repaired spec.
    pub(crate) fn score_repair(&self, entry: &str, run: &StoredRun) -> Option<Report> {
        self.report(entry, run, Variant::Repaired)
    }

    fn report(&self, entry: &str, run: &StoredRun, variant: Variant) -> Option<Report> {
        let job = Job {
            entry: entry.to_owned(),
            system: &self.system,
            specs: Specs::Stored(vec![run.clone()]),
        };
        let scored = cell::score(&job, self.engine, &self.cache);
        let wanted = scored.specs.into_iter().find(|it| it.variant == variant);
        wanted.map(|it| it.report)
    }
}

/// The run that the board takes for the best, unless none has a score.
pub(crate) fn best_of<T>(runs: &[T], report: fn(&T) -> Option<&Report>) -> Option<&T> {
    let scored = |(index, run)| Some(Run::scored(index, report(run)?));
    let cell = Cell {
        system: String::new(),
        runs: (0..).zip(runs).filter_map(scored).collect(),
    };
    let best = cell.best().filter(|best| !best.incomplete)?;
    runs.get(best.number as usize)
}
