//! Reduces a board that this tool has scored to what the original benchmark's tables say of one.

use std::collections::BTreeMap;

use board::{Board, Entry, Ranking, Variant, View};

use super::{CellFigures, Cells, EntryFigures, RepairedRow, Tables};
use crate::scoring::{Evaluation, ScoredCell};
use crate::store::Data;

impl Tables {
    /// `figures` has each entry's cells, by its id.
    pub(crate) fn evaluated(
        data: &Data,
        evaluation: &Evaluation,
        figures: BTreeMap<String, Cells>,
    ) -> Self {
        Self {
            board: evaluation.board.clone(),
            as_of: evaluation.as_of.clone(),
            measured: Some(evaluation.measured.clone()),
            entries: listings(data, &evaluation.board, figures),
        }
    }
}

/// The best run's figures.
pub(crate) fn best_figures(scored: &ScoredCell) -> CellFigures {
    let report = scored.best_report();
    let mut figures = report.map(CellFigures::from).unwrap_or_default();
    let Some(run) = scored.cell.best() else {
        return figures;
    };
    if !run.incomplete {
        figures.scores = Some(run.original.scores);
    }
    let (entry, system) = (&scored.entry, &scored.cell.system);
    let path = format!("specs/{entry}/{system}/{}.tla", scored.module);
    figures.spec_path = scored.best(Variant::Original).map(|_| path);
    (figures.tokens_in, figures.tokens_out) = run.tokens.map(|t| (t.input, t.output)).unzip();
    let repair = run.repair.as_ref().filter(|_| !run.incomplete);
    figures.repaired =
        repair.map(|it| RepairedRow::new(it.marks.scores, it.status, it.edits.into()));
    figures.incomplete = run.incomplete;
    let notes = [
        run.incomplete.then_some("incomplete"),
        run.bound.then_some("bound"),
    ];
    figures.notes = notes.into_iter().flatten().map(String::from).collect();
    figures
}

/// Every cell is archived. The summaries list the ranked entries, then those ranked apart, then the
/// rest, and leave out the tasks' own specs.
fn listings(data: &Data, board: &Board, mut figures: BTreeMap<String, Cells>) -> Vec<EntryFigures> {
    let mut rows = Ranking::new(board, &View::default()).rows;
    rows.sort_by_key(|row| row.entry);
    let listing = |(entry, row): (&Entry, board::Row)| {
        let abandoned = data.is_abandoned(&entry.id);
        let summary = (!entry.kind.is_of_tasks() && !abandoned).then_some(row.group.order());
        EntryFigures {
            id: entry.id.clone(),
            cells: figures.remove(&*entry.id).unwrap_or_default(),
            abandoned,
            summary,
            repaired_summary: summary,
            archived: true,
        }
    };
    board.entries.iter().zip(rows).map(listing).collect()
}
