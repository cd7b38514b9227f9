//! Repairs stored runs, and scores the repairs. What becomes of each run is one line of output.

use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};

use anyhow::{Context, Result, anyhow};
use board::{Report, Variant, Verdict};
use phases::{Builtin, Engine};
use repair::Repair;
use task::{Submission, Task};

use super::ask::ask;
use super::cells::{self, CellId};
use crate::models::binding::Authors;
use crate::models::providers::Model;
use crate::scoring::{RunScorer, threads};
use crate::store::{Data, RepairManifest, StoredRun};
use crate::terminal::exit::{self, Exit, fault};
use crate::terminal::progress;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Steps {
    /// Mend the specs
    Repair,
    /// Score the repaired specs in P3 and P4
    Tv,
    /// Both
    All,
}

/// What all the cells of one command share.
pub(crate) struct RepairJob<'a> {
    pub(crate) data: &'a Data,
    pub(crate) model: Option<Model>,
    pub(crate) authors: Authors,
    pub(crate) engine: Box<dyn Engine>,
    pub(crate) steps: Steps,
    pub(crate) is_dry_run: bool,
    pub(crate) is_forced: bool,
}

/// A line of output, and the exit status that it earns.
type Outcome = (String, Exit);

impl Steps {
    pub(crate) fn mends(self) -> bool {
        self != Self::Tv
    }

    pub(crate) fn scores(self) -> bool {
        self != Self::Repair
    }
}

impl RepairJob<'_> {
    /// Works on the named cells, and returns the worst exit status, if there are any cells. An error
    /// is printed and ends its own run only, or its own cell.
    pub(crate) fn run(&self, names: &[String], threads: NonZero<usize>) -> Result<Option<Exit>> {
        let exits =
            threads::in_parallel(&cells::chosen(self.data, names)?, Some(threads), |cell| {
                let worst = self.runs(cell).with_context(|| cell.to_string());
                worst.unwrap_or_else(|error| exit::report(&error))
            })?;
        Ok(exits.into_iter().max())
    }

    fn runs(&self, cell: &CellId) -> Result<Exit> {
        let scorer = RunScorer::new(self.data, &cell.system, &*self.engine)?;
        let lock = || self.data.lock_cell(&cell.entry, &cell.system);
        let _lock = (!self.is_dry_run).then(lock).transpose()?;
        let mut worst = Exit::Done;
        for run in self.data.runs(&cell.entry, &cell.system)? {
            let label = format!("{cell}/run_{}", run.number);
            let ending = self.one_run(cell, &scorer, &run, &label).context(label);
            worst = worst.max(ending.unwrap_or_else(|error| exit::report(&error)));
        }
        Ok(worst)
    }

    fn one_run(
        &self,
        cell: &CellId,
        scorer: &RunScorer,
        run: &StoredRun,
        label: &str,
    ) -> Result<Exit> {
        let say = |(line, exit): Outcome| {
            progress::above(|| exit::print(&format!("{label}: {line}\n"))).map(|()| exit)
        };
        if run.record()?.failure.is_some() {
            return say(("has no spec".to_owned(), Exit::Done));
        }
        let mut worst = Exit::Done;
        if self.steps.mends() {
            let mended = panic::catch_unwind(AssertUnwindSafe(|| self.mend(scorer.task(), run)));
            worst = say(mended.map_err(|_| fault(anyhow!("the tool crashed on it")))??)?;
        }
        let stored = stored_manifest(scorer.task(), run)?;
        if self.steps.scores() && stored.is_some_and(|it| it.edit_count > 0) {
            worst = worst.max(say(self.score(cell, scorer, run)?)?);
        }
        Ok(worst)
    }

    fn mend(&self, task: &Task, run: &StoredRun) -> Result<Outcome> {
        let stored = (!self.is_forced).then(|| stored_manifest(task, run));
        let stored = stored.transpose()?.flatten().filter(|it| it.edit_count > 0);
        if let Some(stored) = stored.as_ref().filter(|it| it.is_complete()) {
            return Ok((format!("already repaired ({})", stored.status), Exit::Done));
        }
        let original = run.original(task.module())?;
        // The binding may give constants their values, but is no part of what is repaired.
        let report = phases::score_phase(phases::Phase::Runtime, task, &original, &Builtin);
        let unbound = Submission {
            binding: None,
            ..original
        };
        let repair = meets_error(&report).then(|| Repair::new(task, &unbound));
        let Some(mut repair) = repair.filter(Repair::is_needed) else {
            return Ok(left_alone(&report));
        };
        if self.is_dry_run {
            let line = format!("by the rules alone: {}", repair.summary());
            return Ok((line, Exit::Done));
        }
        let ask_model = |model| ask(model, &mut repair, run, self.is_forced);
        let asked = self.model.as_ref().map(ask_model).transpose();
        // A second try that does not finish the job leaves the first in place.
        let line = if stored.is_some() && !repair.is_complete() {
            "already repaired in part; an error remains".to_owned()
        } else {
            let unconfined = self.model.as_ref().is_some_and(Model::is_unconfined);
            run.file_repair(task.module(), &repair, unconfined)?;
            repair.summary()
        };
        asked?;
        Ok((line, Exit::judged(repair.is_complete())))
    }

    fn score(&self, cell: &CellId, scorer: &RunScorer, run: &StoredRun) -> Result<Outcome> {
        if self.is_dry_run {
            return Ok(("its stored repair would be scored".to_owned(), Exit::Done));
        }
        self.authors.assist(scorer.task(), &run.repair_folder()?)?;
        let report = scorer.report(&cell.entry, run, Variant::Repaired);
        let report = report.filter(|report| !report.is_incomplete());
        let report = report.ok_or_else(|| fault(anyhow!("its repair could not be scored")))?;
        let shown =
            |score: Option<f64>| score.map_or("not run".to_owned(), |it| format!("{it:.3}"));
        let [p3, p4] = [report.p3, report.p4].map(shown);
        Ok((format!("after repair, P3 {p3} and P4 {p4}"), Exit::Done))
    }
}

fn meets_error(report: &Report) -> bool {
    report.syntax.outcome.verdict == Verdict::Fail || report.runtime.all_errors().next().is_some()
}

/// What to say of a spec in which no error was found. It is sound only if the engine could look.
fn left_alone(report: &Report) -> Outcome {
    let Some(reason) = report.tool_failure() else {
        return ("needs no repair".to_owned(), Exit::Done);
    };
    let line = format!("the built-in engine could not judge it: {reason}");
    (line, Exit::Fault)
}

fn stored_manifest(task: &Task, run: &StoredRun) -> Result<Option<RepairManifest>> {
    Ok(run.repair(task.module())?.map(|(_, manifest)| manifest))
}
