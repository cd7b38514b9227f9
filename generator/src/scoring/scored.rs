//! A cell once it is scored.

use board::{Cell, ScoredSpec, Variant};
use serde::Serialize;

use crate::store::RepairManifest;

/// A cell with all that is known of it.
#[derive(Serialize)]
pub(crate) struct ScoredCell {
    pub(crate) entry: String,
    pub(crate) cell: Cell,
    /// Every spec that was scored. A run that could not be read has none.
    pub(crate) specs: Vec<ScoredSpec>,
    /// When its newest run was filed.
    pub(crate) filed_at: Option<String>,
    pub(crate) module: String,
    /// The manifests and reports of the repaired runs, by their numbers.
    pub(crate) repairs: Vec<(u32, RepairManifest, Option<String>)>,
}

impl ScoredCell {
    /// The spec of the best run, if it has one in this variant.
    pub(crate) fn best(&self, variant: Variant) -> Option<&ScoredSpec> {
        let number = self.cell.best()?.number;
        self.specs
            .iter()
            .find(|spec| (spec.number, spec.variant) == (number, variant))
    }
}
