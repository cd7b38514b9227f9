//! Scores the runs of one cell. A run that cannot be read, or on which the engine panics, is
//! incomplete: it has no score, and the build goes on.

use std::path::Path;

use anyhow::{Result, bail};
use board::{Cell, Marks, Repair, Report, Run, Variant};
use phases::{Engine, Submission};
use serde::{Deserialize, Serialize};

use super::cache::{Cache, digest};
use super::entries::{Job, Specs};
use crate::data::{RepairManifest, SpecFiles, StoredRun};
use crate::tables::{self, Figures, Repaired};

/// One scored spec with its evidence.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RunFiles {
    pub(crate) number: u32,
    pub(crate) variant: Variant,
    pub(crate) spec: String,
    pub(crate) config: Option<String>,
    pub(crate) binding: Option<String>,
    pub(crate) report: Report,
}

/// A cell with all that is known of it.
pub(crate) struct ScoredCell {
    pub(crate) entry: String,
    pub(crate) cell: Cell,
    /// Every spec that was scored. A run that could not be read has none.
    pub(crate) files: Vec<RunFiles>,
    pub(super) figures: Figures,
    /// When its newest run was filed.
    pub(super) filed_at: Option<String>,
    module: String,
    /// The manifests and reports of the repaired runs, by their numbers.
    repairs: Vec<(u32, RepairManifest, Option<String>)>,
}

pub(super) fn score(job: &Job, engine: &dyn Engine, cache: &Cache) -> ScoredCell {
    let mut scorer = Scorer {
        job,
        engine,
        cache,
        scored: ScoredCell {
            entry: job.entry.clone(),
            cell: Cell {
                system: job.system.card.id.clone(),
                runs: Vec::new(),
            },
            files: Vec::new(),
            figures: Figures::default(),
            filed_at: None,
            module: job.system.card.module.clone(),
            repairs: Vec::new(),
        },
    };
    match &job.specs {
        Specs::Own(files) => scorer.add(1, |scorer| scorer.original(1, files.clone())),
        Specs::Stored(runs) => {
            for run in runs {
                scorer.add(run.number, |scorer| scorer.stored(run));
            }
        }
    }
    let mut scored = scorer.scored;
    scored.figures = scored.best_figures();
    scored
}

struct Scorer<'a> {
    job: &'a Job<'a>,
    engine: &'a dyn Engine,
    cache: &'a Cache,
    scored: ScoredCell,
}

impl Scorer<'_> {
    fn add(&mut self, number: u32, score: impl FnOnce(&mut Self) -> Result<Run>) {
        let run = score(self).unwrap_or_else(|error| {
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
        });
        self.scored.cell.runs.push(run);
    }

    fn stored(&mut self, stored: &StoredRun) -> Result<Run> {
        let record = stored.record()?;
        self.scored.filed_at = self.scored.filed_at.take().max(record.filed_at);
        if let Some(failure) = record.failure {
            bail!("no reply came: {}", failure.escape_debug());
        }
        let module = &self.job.system.card.module;
        let (files, repair) = (stored.original(module)?, stored.repair(module)?);
        let mut run = Run {
            tokens: record.tokens,
            ..self.original(stored.number, files)?
        };
        if let Some((files, manifest)) = repair {
            let report = self.judge(run.number, Variant::Repaired, files)?;
            run.incomplete |= report.is_incomplete();
            run.bound |= report.bound;
            run.repair = Some(Repair {
                marks: run.original.repaired_by(Marks::from(report)),
                status: manifest.status.clone(),
                edits: manifest.edit_count,
            });
            self.scored
                .repairs
                .push((run.number, manifest, stored.repair_report()?));
        }
        Ok(run)
    }

    fn original(&mut self, number: u32, files: SpecFiles) -> Result<Run> {
        let report = self.judge(number, Variant::Original, files)?;
        Ok(Run {
            number,
            original: Marks::from(report),
            incomplete: report.is_incomplete(),
            bound: report.bound,
            ..Run::default()
        })
    }

    fn judge(&mut self, number: u32, variant: Variant, files: SpecFiles) -> Result<&Report> {
        let (
            system,
            SpecFiles {
                spec,
                config,
                binding,
            },
        ) = (self.job.system, files);
        let engine = [
            env!("ENGINE_FINGERPRINT"),
            self.engine.name(),
            &system.digest,
        ]
        .map(Some);
        let texts = [Some(&*spec), config.as_deref(), binding.as_deref()];
        let report = self
            .cache
            .report(&digest(engine.into_iter().chain(texts)), || {
                let mut submission = Submission::new(&spec, config.clone());
                submission.binding.clone_from(&binding);
                let report = phases::score(&system.task, &submission, self.engine, &mut |_| {});
                let note = if report.is_incomplete() {
                    ", incomplete"
                } else {
                    ""
                };
                let (label, variant) = (self.label(number), variant.as_str());
                let overall = report.overall;
                crate::progress::note(&format!("Scored {label} ({variant}{note}): {overall:.3}"));
                report
            })?;
        if let Some((line, cause)) = phases::binding_refusal(&report) {
            let label = self.label(number);
            crate::progress::note(&format!("warning: {label}/binding.yaml:{line}: {cause}"));
        }
        let files = RunFiles {
            number,
            variant,
            spec,
            config,
            binding,
            report,
        };
        Ok(&self.scored.files.push_mut(files).report)
    }

    fn label(&self, number: u32) -> String {
        format!(
            "{}/{}/run_{number}",
            self.job.entry, self.job.system.card.id
        )
    }
}

impl ScoredCell {
    /// Writes the best run, as it was and as it was repaired, into a board's archive.
    pub(crate) fn archive(&self, board: &Path) -> Result<()> {
        let Some(original) = self.best(Variant::Original) else {
            return Ok(());
        };
        let repaired = self.best(Variant::Repaired);
        for (part, files) in [("specs", Some(original)), ("specs_repaired", repaired)] {
            let folder = board.join(part).join(&self.entry).join(&self.cell.system);
            let RunFiles {
                spec,
                config,
                binding,
                ..
            } = files.unwrap_or(original).clone();
            tables::write_spec(
                &folder,
                &self.module,
                &SpecFiles {
                    spec,
                    config,
                    binding,
                },
            )?;
            if let Some(files) = files {
                tables::write_report(&folder, &files.report)?;
            }
            let manifest = self
                .repairs
                .iter()
                .find(|(number, ..)| *number == original.number);
            if let Some((_, manifest, report)) = manifest.filter(|_| part == "specs_repaired") {
                tables::write_repair(&folder, manifest, report.as_deref())?;
            }
        }
        Ok(())
    }

    fn best(&self, variant: Variant) -> Option<&RunFiles> {
        let number = self.cell.best()?.number;
        self.files
            .iter()
            .find(|files| (files.number, files.variant) == (number, variant))
    }

    fn best_figures(&self) -> Figures {
        let files = self.best(Variant::Original);
        let mut figures = files
            .map(|files| Figures::from(&files.report))
            .unwrap_or_default();
        let Some(run) = self.cell.best() else {
            return figures;
        };
        figures.spec_path = files.map(|_| {
            format!(
                "specs/{}/{}/{}.tla",
                self.entry, self.cell.system, self.module
            )
        });
        (figures.tokens_in, figures.tokens_out) = run.tokens.map(|t| (t.input, t.output)).unzip();
        figures.repaired = run.repair.as_ref().map(|repair| {
            Repaired::new(
                repair.marks.scores,
                if repair.edits == 0 {
                    "original"
                } else {
                    "repaired"
                },
                &repair.status,
                repair.edits.into(),
            )
        });
        figures.incomplete = run.incomplete;
        let notes = [("incomplete", run.incomplete), ("bound", run.bound)];
        figures.notes = notes
            .iter()
            .filter(|(_, holds)| *holds)
            .map(|(note, _)| note.to_string())
            .collect();
        figures
    }
}
