//! A cell once it is scored, and what the tables and the archive take from it.

use anyhow::Result;
use board::{Cell, ScoredSpec, Variant};
use serde::Serialize;

use crate::store::{RepairManifest, SpecFiles};
use crate::upstream::tables::{self, Archived, Figures, Repaired};

/// A cell with all that is known of it.
#[derive(Serialize)]
pub(crate) struct ScoredCell {
    pub(super) entry: String,
    pub(crate) cell: Cell,
    /// Every spec that was scored. A run that could not be read has none.
    pub(crate) specs: Vec<ScoredSpec>,
    /// When its newest run was filed.
    pub(super) filed_at: Option<String>,
    pub(super) module: String,
    /// The manifests and reports of the repaired runs, by their numbers.
    pub(super) repairs: Vec<(u32, RepairManifest, Option<String>)>,
}

impl ScoredCell {
    /// The best run, as it was and as it was repaired, as files of the archive in the folder `board`.
    pub(crate) fn archive(&self, board: &str) -> Result<Vec<Archived>> {
        let Some(original) = self.best(Variant::Original) else {
            return Ok(Vec::new());
        };
        let repaired = self.best(Variant::Repaired);
        let mut as_written = self.texts(original);
        as_written.extend(tables::report_files(&original.report)?);
        let mut as_repaired = self.texts(repaired.unwrap_or(original));
        if let Some(repaired) = repaired {
            as_repaired.extend(tables::report_files(&repaired.report)?);
        }
        let mut repairs = self.repairs.iter();
        if let Some((_, manifest, report)) = repairs.find(|it| it.0 == original.number) {
            as_repaired.extend(tables::repair_files(manifest, report.as_deref())?);
        }
        let within = |(part, files): (&str, Vec<Archived>)| {
            let folder = format!("{board}/{part}/{}/{}", self.entry, self.cell.system);
            (files.into_iter()).map(move |(name, text)| (format!("{folder}/{name}"), text))
        };
        let parts = [("specs", as_written), ("specs_repaired", as_repaired)];
        Ok(parts.into_iter().flat_map(within).collect())
    }

    fn texts(&self, spec: &ScoredSpec) -> Vec<Archived> {
        let files = SpecFiles {
            spec: spec.spec.clone(),
            config: spec.config.clone(),
            binding: spec.binding.clone(),
        };
        let named = files.named(&self.module);
        named.map(|(name, text)| (name, text.to_owned())).collect()
    }

    fn best(&self, variant: Variant) -> Option<&ScoredSpec> {
        let number = self.cell.best()?.number;
        self.specs
            .iter()
            .find(|spec| (spec.number, spec.variant) == (number, variant))
    }

    /// The best run's figures.
    pub(super) fn figures(&self) -> Figures {
        let original = self.best(Variant::Original);
        let mut figures = original
            .map(|spec| Figures::from(&spec.report))
            .unwrap_or_default();
        let Some(run) = self.cell.best() else {
            return figures;
        };
        if run.failed_by == Some(board::Party::Model) {
            figures.scores = Some(run.original.scores);
        }
        figures.spec_path = original.map(|_| {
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
