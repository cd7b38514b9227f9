//! A cell once it is scored.

use board::{Cell, Report, ScoredSpec, Variant};
use serde::Serialize;

use crate::store::{RepairManifest, RunRecord};

/// A cell with all that is known of it.
#[derive(Default, Serialize)]
pub(crate) struct ScoredCell {
    pub(crate) entry: String,
    pub(crate) cell: Cell,
    /// Every spec that was scored. A run that could not be read has none.
    pub(crate) specs: Vec<ScoredSpec>,
    /// When its newest run was filed.
    pub(crate) filed_at: Option<String>,
    pub(crate) module: String,
    pub(crate) task_revision: String,
    /// The `run.json` of each stored run that has one that can be read, by its number.
    pub(crate) records: Vec<(u32, RunRecord)>,
    /// The manifests and reports of the repaired runs, by their numbers.
    pub(crate) repairs: Vec<(u32, RepairManifest, Option<String>)>,
}

impl ScoredCell {
    /// Leaves the scores, and nothing that could quote the task or a spec of it. The ids of a fork's
    /// patches go too, since they are its secret.
    pub(super) fn keep_only_scores(&mut self) {
        (self.specs, self.records, self.repairs) = Default::default();
        for run in &mut self.cell.runs {
            run.patches.iter_mut().for_each(|(id, _)| id.clear());
            let repaired = run.repair.iter_mut().map(|repair| &mut repair.marks);
            let marks = repaired.chain([&mut run.original]);
            for reason in marks.flat_map(|marks| &mut marks.reasons).flatten() {
                "the task is private, so the reason is not shown".clone_into(reason);
            }
        }
    }

    /// The spec of the best run, if it has one in this variant.
    pub(crate) fn best(&self, variant: Variant) -> Option<&ScoredSpec> {
        self.spec(self.cell.best()?.number, variant)
    }

    /// The report on the best run. What a spec had earned when the tool failed is no score.
    pub(crate) fn best_report(&self) -> Option<&Report> {
        let best = self
            .best(Variant::Original)
            .filter(|_| !self.cell.is_incomplete());
        best.map(|spec| &spec.report)
    }

    pub(crate) fn spec(&self, number: u32, variant: Variant) -> Option<&ScoredSpec> {
        self.specs
            .iter()
            .find(|spec| (spec.number, spec.variant) == (number, variant))
    }
}
