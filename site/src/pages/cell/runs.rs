//! The table of a cell's runs and repairs.

use board::{Pick, Run, Variant, Weights};
use leptos::prelude::*;

use super::pages::{CellPages, run_name};
use crate::shared::address::{self, Root};
use crate::shared::text::{self, counted};
use crate::shared::widgets::{Table, columns, link};

impl CellPages<'_> {
    /// Every run and repair, where there is more than one to choose from.
    pub(super) fn runs(self, root: Root) -> Option<AnyView> {
        let best = self.cell.best().map(|run| run.number);
        let mut rows = Vec::new();
        for run in &self.cell.runs {
            let repaired = self
                .spec(run.number, Variant::Repaired)
                .map(|_| Variant::Repaired);
            for variant in [Variant::Original].into_iter().chain(repaired) {
                let name = run_name(run.number, variant);
                let name = match self.spec(run.number, variant) {
                    Some(spec) => link(root.to(&address::run(&self.key(spec))), name),
                    None => name.into_any(),
                };
                let notes = run_notes(run, variant, best == Some(run.number));
                rows.push(score_row(name, run.marks(variant).scores, notes));
            }
        }
        if rows.len() < 2 {
            return None;
        }
        let runs = self.cell.counted_runs().count();
        if runs > 1 {
            let mean = self.cell.scores(Variant::Original, Pick::Mean);
            rows.push(score_row(
                format!("Mean of {runs}").into_any(),
                mean,
                "as written".to_owned(),
            ));
        }
        let columns = columns(&["Run", "#Overall", "#P1", "#P2", "#P3", "#P4", "Notes"]);
        Some(view! { <div class="runs"><Table label="Runs" columns rows /></div> }.into_any())
    }
}

fn run_notes(run: &Run, variant: Variant, is_best: bool) -> String {
    let repair = run.repair.as_ref().filter(|_| variant == Variant::Repaired);
    let notes = [
        (is_best && variant == Variant::Original).then(|| "best".to_owned()),
        repair.map(|repair| counted(repair.edits as usize, "edit")),
        run.bound.then(|| "through a binding".to_owned()),
        run.incomplete.then(|| "incomplete".to_owned()),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn score_row(name: AnyView, scores: board::Scores, notes: String) -> Vec<AnyView> {
    let figures = [Some(scores.overall(Weights::CANONICAL))]
        .into_iter()
        .chain(scores.0);
    let texts = figures.map(text::score).chain([notes]);
    [name]
        .into_iter()
        .chain(texts.map(IntoAny::into_any))
        .collect()
}
