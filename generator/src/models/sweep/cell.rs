//! Brings one cell up to its number of runs, one after another.

use std::cmp::Ordering;

use anyhow::Result;
use board::{Report, Variant};
use indicatif::ProgressBar;

use crate::models::binding::Authors;
use crate::models::providers::{Model, Profile};
use crate::models::spec::{self, Ending, Generation, Prompt};
use crate::scoring::{RunScorer, ScoredCell};
use crate::store::{Data, RunRecord, StoredRun, files};
use crate::terminal::progress;

/// One model on one system.
pub(crate) struct Cell<'a> {
    pub(crate) entry: &'a str,
    pub(crate) profile: &'a Profile,
    pub(crate) scorer: &'a RunScorer<'a>,
    pub(crate) prompt: &'a Prompt,
    pub(super) data: &'a Data,
    pub(super) quota: Quota,
}

/// How many runs each cell is to have.
#[derive(Clone, Copy)]
pub(crate) struct Quota {
    pub(crate) runs: usize,
    /// Whether a perfect run is the last. That saves money, and leaves the cell without a mean.
    pub(crate) stops_at_perfect: bool,
}

/// The runs that a cell has, in order.
#[derive(Default)]
pub(crate) struct CellResult {
    pub(crate) runs: Vec<RunResult>,
    /// Why the cell is unfinished, if running the same command again may finish it.
    pub(crate) failure: Option<String>,
}

pub(crate) struct RunResult {
    pub(crate) stored: StoredRun,
    pub(crate) record: RunRecord,
    /// The run as a cell of its own, if it has a spec.
    scored: ScoredCell,
}

impl RunResult {
    /// The report on the spec as it was written.
    pub(crate) fn report(&self) -> Option<&Report> {
        let spec = self.scored.spec(self.stored.number, Variant::Original);
        spec.map(|spec| &spec.report)
    }
}

impl Cell<'_> {
    pub(crate) fn system(&self) -> &str {
        self.scorer.task().id()
    }

    pub(super) fn label(&self) -> String {
        format!("{}/{}", self.entry, self.system())
    }

    /// An error ends this cell only, since the others may have replies on the way.
    pub(super) fn complete(&self, model: &Model, authors: &Authors) -> CellResult {
        let bar = progress::bar(self.label(), self.quota.runs as u64);
        let mut result = CellResult::default();
        if let Err(error) = self.add_runs(model, authors, &bar, &mut result) {
            eprintln!("{} is unfinished: {error:#}", self.label());
            result.failure = Some(format!("{error:#}"));
        }
        bar.finish_and_clear();
        result
    }

    fn add_runs(
        &self,
        model: &Model,
        authors: &Authors,
        bar: &ProgressBar,
        result: &mut CellResult,
    ) -> Result<()> {
        let (entry, system) = (self.entry, self.system());
        let _lock = self.data.lock_cell(entry, system)?;
        let mut earlier = self.data.runs(entry, system)?.into_iter();
        while earlier.len() > 0 || result.wants_more(self.quota) {
            let stored = match earlier.next() {
                Some(stored) => stored,
                None => self.data.add_run((entry, system), interrupted(), [])?,
            };
            let generated = self.generate(&stored, model, bar);
            let record = stored.record()?;
            let has_spec = record.failure.is_none();
            let helped = generated.and_then(|()| match has_spec {
                true => authors.assist(self.scorer.task(), &stored.folder()?),
                false => Ok(()),
            });
            bar.set_message("scoring");
            let scored = has_spec.then(|| self.scorer.score(entry, vec![stored.clone()]));
            let run = RunResult {
                stored,
                record,
                scored: scored.unwrap_or_default(),
            };
            if has_spec && run.report().is_none_or(Report::is_incomplete) {
                result.failure = Some(format!("run {} could not be scored", run.stored.number));
            }
            result.runs.push(run);
            helped?;
            bar.inc(1);
        }
        result.mark_early_stop(self.quota)
    }

    /// Does nothing for a run that has its spec.
    fn generate(&self, run: &StoredRun, model: &Model, bar: &ProgressBar) -> Result<()> {
        if run.record()?.failure.is_none() {
            return Ok(());
        }
        let generation = Generation {
            task: self.scorer.task(),
            prompt: self.prompt,
            model,
            engine: self.scorer.engine,
        };
        match generation.run(&run.folder()?, bar)? {
            Ending::Spec => {}
            Ending::NoText(reason) => eprintln!("{}/run_{}: {reason}", self.label(), run.number),
            Ending::Failed(failure) => return Err(failure.into()),
        }
        Ok(())
    }

    /// How many runs a sweep would generate at most.
    pub(super) fn runs_left(&self) -> Result<usize> {
        let (quota, scorer) = (self.quota, self.scorer);
        let stored = self.data.runs(self.entry, self.system())?;
        let (mut unfinished, mut new) = (0, quota.runs.saturating_sub(stored.len()));
        for run in &stored {
            if run.record()?.failure.is_some() {
                unfinished += usize::from(!spec::is_settled(&run.folder()?, self.profile)?);
            } else if quota.stops_at_perfect
                && new > 0
                && (scorer.report(self.entry, run, Variant::Original))
                    .is_some_and(|it| !it.fell_short())
            {
                new = 0;
            }
        }
        Ok(unfinished + new)
    }
}

impl CellResult {
    /// The run that the board takes for the best, unless none has a score.
    pub(crate) fn best(&self) -> Option<(&RunResult, &Report)> {
        let runs = self.runs.iter().flat_map(|run| &run.scored.cell.runs);
        let cell = board::Cell {
            system: String::new(),
            runs: runs.cloned().collect(),
        };
        let number = cell.best().filter(|best| !best.incomplete)?.number;
        let best = self.runs.iter().find(|run| run.stored.number == number)?;
        Some((best, best.report()?))
    }

    fn perfect_run(&self) -> Option<usize> {
        let is_perfect = |report: &Report| !report.is_incomplete() && !report.fell_short();
        (self.runs.iter()).position(|run| run.report().is_some_and(is_perfect))
    }

    fn wants_more(&self, quota: Quota) -> bool {
        self.runs.len() < quota.runs && !(quota.stops_at_perfect && self.perfect_run().is_some())
    }

    /// Marks the run that left the cell short of its quota, and takes the mark off a cell that has
    /// been filled up since.
    fn mark_early_stop(&mut self, quota: Quota) -> Result<()> {
        let stopper = match self.runs.len().cmp(&quota.runs) {
            Ordering::Less => self.perfect_run(),
            Ordering::Equal if !quota.stops_at_perfect => None,
            _ => return Ok(()),
        };
        for (index, run) in self.runs.iter_mut().enumerate() {
            if run.record.stopped_early != (stopper == Some(index)) {
                run.record.stopped_early ^= true;
                run.record.format = files::FORMAT;
                let path = run.stored.folder()?.join("run.json");
                files::write_atomically(&path, files::to_json(&run.record)?)?;
            }
        }
        Ok(())
    }
}

fn interrupted() -> RunRecord {
    RunRecord {
        failure: Some("the run was interrupted".to_owned()),
        ..RunRecord::default()
    }
}
