//! Scores the runs of one cell. A run that cannot be read, or on which the engine panics, is
//! incomplete: it has no score, and the build goes on.

use anyhow::Result;
use board::{Marks, Party, Repair, RepairStatus, Report, Run, ScoredSpec, Scores, Variant};
use phases::Engine;
use task::{ControlRun, Submission};

use super::cache::{Cache, digest};
use super::entries::{CellToScore, Specs};
use super::scored::ScoredCell;
use super::systems::System;
use crate::store::{RunRecord, StoredRun};
use crate::terminal::progress;

pub(super) fn score(job: &CellToScore, engine: &dyn Engine, cache: &Cache) -> ScoredCell {
    let system = job.system;
    let mut scored = ScoredCell {
        entry: job.entry.clone(),
        module: system.summary.card.module.clone(),
        task_revision: system.summary.revision.clone(),
        ..ScoredCell::default()
    };
    scored.cell.system = system.id().to_owned();
    let mut scorer = Scorer {
        system,
        engine,
        cache,
        scored,
    };
    match &job.specs {
        Specs::Own(runs) => {
            for (run, number) in runs.iter().zip(1..) {
                scorer.add(number, |scorer| scorer.own(number, run));
            }
        }
        Specs::Stored(runs) => {
            for run in runs {
                scorer.add(run.number, |scorer| scorer.stored(run));
            }
        }
    }
    scorer.scored
}

struct Scorer<'a> {
    system: &'a System,
    engine: &'a dyn Engine,
    cache: &'a Cache,
    scored: ScoredCell,
}

impl Scorer<'_> {
    fn add(&mut self, number: u32, score: impl FnOnce(&mut Self) -> Result<Run>) {
        let run = score(self).unwrap_or_else(|error| self.unscored(number, &error));
        self.scored.cell.runs.push(run);
    }

    fn unscored(&self, number: u32, error: &anyhow::Error) -> Run {
        eprintln!("warning: {} is incomplete: {error:#}", self.label(number));
        // The reason is published, so it says nothing of where the data folder is.
        let reason = error.root_cause().to_string();
        let reason = reason
            .rsplit_once("submissions/")
            .map_or(&*reason, |(_, rest)| rest);
        let reasons = std::array::from_fn(|_| Some(reason.to_owned()));
        let original = Marks {
            reasons,
            ..Marks::default()
        };
        Run {
            number,
            original,
            incomplete: true,
            ..Run::default()
        }
    }

    fn own(&mut self, number: u32, own: &ControlRun) -> Result<Run> {
        let mut run = self.original(number, own.submission.clone())?;
        if own.is_slip {
            let (files, status, edits) = self.repaired(&own.submission)?;
            let report = self.score_spec(number, Variant::Repaired, files)?;
            let marks = run.original.repaired_by(Marks::from(report));
            run.repair = Some(Repair {
                marks,
                status,
                edits,
                unconfined: false,
            });
        }
        let specs = self.scored.specs.iter_mut();
        for spec in specs.filter(|it| it.number == number) {
            spec.story.clone_from(&own.story);
        }
        Ok(run)
    }

    /// What the rules of `repair` make of a spec, with their status and the number of their edits.
    fn repaired(&self, slip: &Submission) -> Result<(Submission, RepairStatus, u32)> {
        let (system, files) = (self.system, serde_json::to_string(slip)?);
        let key = digest([env!("WRITER_FINGERPRINT"), &system.summary.revision, &files].map(Some));
        Ok(self.cache.get(&key).unwrap_or_else(|| {
            let repair = repair::Repair::new(system.task(), slip);
            let edits = repair.edit_count() as u32;
            let made = (repair.submission().clone(), repair.status(), edits);
            self.cache.put(&key, &made);
            made
        }))
    }

    fn stored(&mut self, stored: &StoredRun) -> Result<Run> {
        let record = stored.record()?;
        self.scored.filed_at = self.scored.filed_at.take().max(record.filed_at.clone());
        let run = match &record.failure {
            Some(failure) => self.without_spec(stored.number, failure, &record),
            None => self
                .with_spec(stored)
                .unwrap_or_else(|error| self.unscored(stored.number, &error)),
        };
        if record.format > 0 {
            self.scored.records.push((stored.number, record.clone()));
        }
        Ok(Run {
            tokens: record.tokens,
            cost_usd: record.cost_usd,
            calls: record.calls,
            answered_by: record.answered_by,
            stopped_early: record.stopped_early,
            confined: record.confined,
            ..run
        })
    }

    /// The model's failure scores 0, and the provider's has no score.
    fn without_spec(&self, number: u32, failure: &str, record: &RunRecord) -> Run {
        let failed_by = record.failed_by();
        let incomplete = failed_by != Some(Party::Model);
        let reason = format!("no spec came: {}", failure.escape_debug());
        if incomplete {
            eprintln!("warning: {} is incomplete: {reason}", self.label(number));
        }
        let original = Marks {
            scores: Scores([(!incomplete).then_some(0.0), None, None, None]),
            reasons: std::array::from_fn(|_| Some(reason.clone())),
        };
        Run {
            number,
            original,
            failed_by,
            incomplete,
            ..Run::default()
        }
    }

    fn with_spec(&mut self, stored: &StoredRun) -> Result<Run> {
        let module = &self.system.summary.card.module;
        let (files, repair) = (stored.original(module)?, stored.repair(module)?);
        let mut run = self.original(stored.number, files)?;
        if let Some((files, manifest)) = repair {
            let report = self.score_spec(run.number, Variant::Repaired, files)?;
            run.incomplete |= report.is_incomplete();
            run.bound |= report.bound;
            run.repair = Some(Repair {
                marks: run.original.repaired_by(Marks::from(report)),
                status: manifest.status,
                edits: manifest.edit_count,
                unconfined: manifest.unconfined,
            });
            self.scored
                .repairs
                .push((run.number, manifest, stored.repair_report()?));
        }
        Ok(run)
    }

    fn original(&mut self, number: u32, files: Submission) -> Result<Run> {
        let report = self.score_spec(number, Variant::Original, files)?;
        Ok(Run::scored(number, report))
    }

    fn score_spec(
        &mut self,
        number: u32,
        variant: Variant,
        submission: Submission,
    ) -> Result<&Report> {
        let (system, label) = (self.system, self.label(number));
        let made_by = serde_json::to_string(&self.engine.provenance(&system.summary.revision))?;
        let judged_by = [self.engine.name(), &made_by, system.id(), &system.quoted].map(Some);
        let files: Vec<_> = submission.named_files("").collect();
        let texts = files
            .iter()
            .flat_map(|(name, text)| [&**name, text])
            .map(Some);
        let key = digest(judged_by.into_iter().chain(texts));
        let report = self.cache.report(&key, || {
            let variant = variant.as_str();
            let _shown = progress::under_way(format!("Scoring {label} ({variant})"));
            let report = phases::score(system.task(), &submission, self.engine, &mut |_| {});
            let note = report.tool_failure().map_or("", |_| ", incomplete");
            eprintln!("Scored {label} ({variant}{note}): {:.3}", report.overall);
            report
        })?;
        if let Some((line, cause)) = phases::binding_refusal(&report) {
            eprintln!("warning: {label}/binding.yaml:{line}: {cause}");
        }
        let scored = ScoredSpec {
            number,
            variant,
            submission,
            report,
            story: None,
        };
        Ok(&self.scored.specs.push_mut(scored).report)
    }

    fn label(&self, number: u32) -> String {
        format!("{}/{}/run_{number}", self.scored.entry, self.system.id())
    }
}
