//! Reduces a board that this tool has scored to what the original benchmark's tables say of one.

use std::collections::BTreeMap;

use board::{Board, Entry, Group, Kind, Ranking, Variant, View};

use super::{CellFigures, Cells, EntryFigures, Measured, RepairedRow, Tables};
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
            measured: Some(Measured {
                engine: evaluation.engine,
                made_by: evaluation.made_by.clone(),
                task_revisions: evaluation.task_revisions.clone(),
            }),
            entries: listings(data, &evaluation.board, figures),
        }
    }
}

/// The best run's figures.
pub(crate) fn best_figures(scored: &ScoredCell) -> CellFigures {
    let original = scored.best(Variant::Original);
    // What a spec had earned when the tool failed is no score.
    let mut figures = original
        .filter(|_| !scored.cell.is_incomplete())
        .map(|spec| CellFigures::from(&spec.report))
        .unwrap_or_default();
    let Some(run) = scored.cell.best() else {
        return figures;
    };
    if !run.incomplete {
        figures.scores = Some(run.original.scores);
    }
    figures.spec_path = original.map(|_| {
        format!(
            "specs/{}/{}/{}.tla",
            scored.entry, scored.cell.system, scored.module
        )
    });
    (figures.tokens_in, figures.tokens_out) = run.tokens.map(|t| (t.input, t.output)).unzip();
    let repair = run.repair.as_ref().filter(|_| !run.incomplete);
    figures.repaired =
        repair.map(|it| RepairedRow::new(it.marks.scores, it.status, it.edits.into()));
    figures.incomplete = run.incomplete;
    let notes = [("incomplete", run.incomplete), ("bound", run.bound)];
    figures.notes = notes
        .iter()
        .filter(|(_, holds)| *holds)
        .map(|(note, _)| note.to_string())
        .collect();
    figures
}

/// Every cell is archived. The summaries list the ranked entries, then those ranked apart, then the
/// rest, and leave out the tasks' own specs.
fn listings(data: &Data, board: &Board, mut figures: BTreeMap<String, Cells>) -> Vec<EntryFigures> {
    let mut rows = Ranking::new(board, &View::default()).rows;
    rows.sort_by_key(|row| row.entry);
    let listing = |(entry, row): (&Entry, board::Row)| {
        let part = match row.group {
            Group::Ranked => 0,
            Group::Bound => 1,
            Group::Unconfined => 2,
            Group::Unranked(_) => 3,
        };
        let abandoned = data.is_abandoned(&entry.id);
        let is_own = matches!(entry.kind, Kind::Reference | Kind::Control);
        let summary = (!is_own && !abandoned).then_some(part);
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
