//! A table of cells with their scores. One table holds one kind of spec: as written, or repaired.

use board::{BoardId, Cell, Entry, Pick, Variant, View};
use leptos::prelude::*;

use crate::shared::address::{self, Root};
use crate::shared::text;
use crate::shared::widgets::{Bar, Link, Table, columns};

/// A cell, with the name that it has in a table.
pub(crate) struct NamedCell<'a> {
    pub(crate) name: &'a str,
    pub(crate) entry: &'a Entry,
    pub(crate) cell: &'a Cell,
    pub(crate) note: Option<&'static str>,
}

/// The cells under `view`, and under a fold with the other kind of spec, if any has a repair.
/// `first` is the heading over their names.
#[component]
pub(crate) fn CellTables<'a>(
    root: Root,
    board: BoardId,
    view: &'a View,
    first: &'static str,
    cells: Vec<NamedCell<'a>>,
) -> AnyView {
    let (variant, summary) = match view.variant {
        Variant::Original => (Variant::Repaired, "With repaired specs"),
        Variant::Repaired => (Variant::Original, "With the specs as written"),
    };
    let other = View {
        variant,
        ..view.clone()
    };
    let has_repairs = cells
        .iter()
        .flat_map(|it| &it.cell.runs)
        .any(|run| run.is_repaired());
    let other = has_repairs.then(|| {
        view! { <details class="group"><summary>{summary}</summary><CellTable root board view=&other first cells=&cells /></details> }
    });
    view! { <CellTable root board view first cells=&cells />{other} }.into_any()
}

#[component]
fn CellTable<'a>(
    root: Root,
    board: BoardId,
    view: &'a View,
    first: &'static str,
    cells: &'a [NamedCell<'a>],
) -> AnyView {
    let row = |&NamedCell {
                   name,
                   entry,
                   cell,
                   note,
               }: &NamedCell| {
        let scores = |pick| (!cell.is_incomplete()).then(|| cell.scores(view.variant, pick));
        let overall = |pick| scores(pick).map(|scores| scores.overall(view.weights));
        let is_unrepaired =
            view.variant == Variant::Repaired && !cell.best().is_some_and(|run| run.is_repaired());
        let notes = [
            note,
            cell.is_incomplete().then_some("incomplete"),
            cell.is_bound().then_some("through a binding"),
            is_unrepaired.then_some("as written"),
        ];
        let notes = Vec::from_iter(notes.into_iter().flatten()).join(", ");
        let page = root.to(&address::cell_as(board, &entry.id, cell, view.variant));
        let name = view! { <Link href=page text=name />{(!notes.is_empty()).then(|| view! { <span class="tag">{notes}</span> })} };
        let score = overall(view.pick);
        let gauge = view! { <span class="gauge"><b>{text::score(score)}</b><Bar score /></span> };
        let runs = cell.counted_runs().count();
        let mean = overall(Pick::Mean).filter(|_| runs > 1 && cell.has_mean());
        let phases = scores(view.pick).unwrap_or_default().0.map(text::score);
        let figures = phases
            .into_iter()
            .chain([runs.to_string(), text::score(mean)]);
        [name.into_any(), gauge.into_any()]
            .into_iter()
            .chain(figures.map(IntoAny::into_any))
            .collect()
    };
    let overall = match view.variant {
        Variant::Original => "#As written",
        Variant::Repaired => "#Repaired",
    };
    let columns = columns(&[first, overall, "#P1", "#P2", "#P3", "#P4", "#Runs", "#Mean"]);
    let label = text::view_label(board, view.variant, view.pick);
    view! { <Table label columns rows=cells.iter().map(row).collect() /> }.into_any()
}
