//! The original benchmark's three kinds of table: which columns each has, and what they say of a cell.

use anyhow::Result;
use board::{RepairStatus, Scores, Weights};

use super::row::{self, DecimalMark, Row};
use crate::upstream::tables::{CellFigures, RepairedRow};

const SOURCES: [&str; 2] = ["original", "repaired"];

/// The kinds of file, in the order in which they are applied. A CSV file is what people edit, so
/// it overrides the JSON.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum TableKind {
    Json,
    Detail,
    Repaired,
}

impl TableKind {
    /// The columns of P1 to P4.
    pub(super) fn phases(self) -> [&'static str; 4] {
        match self {
            Self::Repaired => ["p1", "p2", "p3", "p4"],
            _ => [
                "phase1_score",
                "phase2_score",
                "phase3_final_score",
                "phase3b_score",
            ],
        }
    }

    /// The column of the overall score, and the weights behind it.
    pub(super) fn overall(self) -> (&'static str, Weights) {
        match self {
            Self::Repaired => ("overall", Weights::CANONICAL),
            _ => ("overall_score", Weights::EQUAL),
        }
    }

    /// Every column that is read, or that is known to say nothing more.
    pub(super) fn columns(self) -> impl Iterator<Item = &'static str> {
        let others = match self {
            Self::Repaired => "p3_source p4_source repair_status edits tv_workspace wv_workspace",
            _ => {
                "phase2_coverage phase2_runtime_check_passed phase3_tv_rate phase3_wv_rate \
                phase3_audit_run gen_tokens_in gen_tokens_out tv_agent_cost_usd wv_agent_cost_usd \
                tv_agent_duration_s wv_agent_duration_s best_run_spec_path tv_workspace_path \
                wv_workspace_path phase_a_total tv_agent_turns wv_agent_turns"
            }
        };
        ["model", "system", self.overall().0]
            .into_iter()
            .chain(self.phases())
            .chain(others.split(' '))
    }

    /// Puts a row's figures into its cell, and returns its scores. The cell keeps whatever the row
    /// has no column for.
    pub(super) fn read(
        self,
        row: &Row,
        mark: DecimalMark,
        cell: &mut CellFigures,
    ) -> Result<Scores> {
        let mut scores = Scores::default();
        for (score, column) in scores.0.iter_mut().zip(self.phases()) {
            *score = row.get(column, row::score)?;
        }
        if self == Self::Repaired {
            cell.repaired = Some(read_repaired(row, mark, scores)?);
        } else {
            cell.scores = Some(scores);
            read_details(row, mark, cell)?;
        }
        Ok(scores)
    }
}

fn read_repaired(row: &Row, mark: DecimalMark, scores: Scores) -> Result<RepairedRow> {
    let mut edits = None;
    row.update(&mut edits, "edits", |text| mark.count(text))?;
    Ok(RepairedRow {
        scores,
        p3_source: row.keyword("p3_source", &SOURCES)?,
        p4_source: row.keyword("p4_source", &SOURCES)?,
        status: row.keyword(
            "repair_status",
            &RepairStatus::ALL.map(RepairStatus::as_str),
        )?,
        edits,
    })
}

fn read_details(row: &Row, mark: DecimalMark, cell: &mut CellFigures) -> Result<()> {
    let count = |text: &str| mark.count(text);
    let amount = |text: &str| mark.amount(text);
    let mut audited = Some(cell.audited);
    row.update(&mut audited, "phase3_audit_run", row::flag)?;
    cell.audited = audited.unwrap_or(false);
    let passed = &mut cell.runtime_check_passed;
    row.update(passed, "phase2_runtime_check_passed", row::flag)?;
    row.update(&mut cell.selection_score, "phase_a_total", row::score)?;
    row.update(&mut cell.tokens_in, "gen_tokens_in", count)?;
    row.update(&mut cell.tokens_out, "gen_tokens_out", count)?;
    // Older files say `wv` for `tv`.
    for tv in ["wv", "tv"] {
        let rate = format!("phase3_{tv}_rate");
        let agent = |what| format!("{tv}_agent_{what}");
        row.update(&mut cell.window_rate, &rate, row::score)?;
        row.update(&mut cell.agent_cost_usd, &agent("cost_usd"), amount)?;
        row.update(&mut cell.agent_seconds, &agent("duration_s"), amount)?;
        row.update(&mut cell.agent_turns, &agent("turns"), count)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_known_columns_fill_every_figure_that_a_table_can_give() {
        let fields = TableKind::Detail
            .columns()
            .map(|it| (it.to_owned(), "1".to_owned()));
        let (row, mut cell) = (Row::new(String::new(), fields), CellFigures::default());
        let mark = DecimalMark::of(std::iter::empty());
        TableKind::Detail.read(&row, mark, &mut cell).unwrap();
        let expected = CellFigures {
            scores: Some(Scores([Some(1.0); 4])),
            runtime_check_passed: Some(true),
            window_rate: Some(1.0),
            audited: true,
            selection_score: Some(1.0),
            tokens_in: Some(1),
            tokens_out: Some(1),
            agent_cost_usd: Some(1.0),
            agent_seconds: Some(1.0),
            agent_turns: Some(1),
            ..CellFigures::default()
        };
        assert_eq!(cell, expected);
    }
}
