//! The table of a cell's runs and repairs.

use board::{Kind, Pick, Run, Scores, Variant, View, Weights};
use leptos::prelude::*;

use super::pages::CellPages;
use crate::shared::address::{self, Root};
use crate::shared::text::{self, counted};
use crate::shared::widgets::{Link, Table, columns};

/// Every run and repair, where there is more than one to choose from.
#[component]
pub(super) fn Runs<'a>(cell: CellPages<'a>, root: Root) -> Option<AnyView> {
    // The runs of a control are examples, and no attempts of which one is best.
    let are_attempts = cell.entry.kind != Kind::Control;
    let best = cell
        .cell
        .best()
        .filter(|best| are_attempts && !best.incomplete)
        .map(|run| run.number);
    let mut rows = Vec::new();
    for run in &cell.cell.runs {
        for variant in [Variant::Original, Variant::Repaired] {
            let name = match cell.spec(run.number, variant) {
                Some(spec) => view! { <Link href=root.to(&address::run(&cell.key(spec))) text=cell.run_name(spec) /> }.into_any(),
                None if variant == Variant::Original => format!("Run {}", run.number).into_any(),
                None => continue,
            };
            let notes = run_notes(run, variant, best == Some(run.number));
            let scores = (!run.incomplete).then_some(run.marks(variant).scores);
            rows.push(score_row(name, scores, notes));
        }
    }
    rows.get(1)?;
    let runs = cell.cell.counted_runs().count();
    if runs > 1 && are_attempts && !cell.cell.is_incomplete() && cell.cell.has_mean() {
        let as_written = View {
            variant: Variant::Original,
            ..View::default()
        };
        let mean = cell.cell.scores(Variant::Original, Pick::Mean);
        rows.push(score_row(
            format!("Mean of {runs}").into_any(),
            Some(mean),
            format!(
                "as written, with a spread of {}",
                text::score(cell.cell.spread(&as_written))
            ),
        ));
    }
    let columns = columns(&["Run", "#Overall", "#P1", "#P2", "#P3", "#P4", "Notes"]);
    Some(view! { <div class="runs"><Table label="Runs" columns rows /></div> }.into_any())
}

fn run_notes(run: &Run, variant: Variant, is_best: bool) -> String {
    let repair = run.repair.as_ref().filter(|_| variant == Variant::Repaired);
    let failure = run.failed_by.and(run.original.reasons[0].as_ref());
    let notes = [
        (is_best && variant == Variant::Original).then(|| "best".to_owned()),
        repair.map(|repair| counted(repair.edits as usize, "edit")),
        run.bound.then(|| "through a binding".to_owned()),
        run.incomplete.then(|| "incomplete".to_owned()),
        failure.map(|reason| format!("no spec: {reason}")),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn score_row(name: AnyView, scores: Option<Scores>, notes: String) -> Vec<AnyView> {
    let figures = [scores.map(|scores| scores.overall(Weights::CANONICAL))]
        .into_iter()
        .chain(scores.unwrap_or_default().0);
    let texts = figures.map(text::score).chain([notes]);
    [name]
        .into_iter()
        .chain(texts.map(IntoAny::into_any))
        .collect()
}
