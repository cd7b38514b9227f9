//! Writes a board in the original benchmark's formats: six tables, `data.json` and the archive.

mod archive;
mod data_json;
mod evaluated;
mod figures;
mod summaries;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use board::{Board, BoardId, Provenance, Weights};
use serde::Serialize;

use crate::store::files::csv::{csv_text, fields, round};
use crate::store::files::write_new;
pub(crate) use archive::{Archived, repair_files, report_files, tv_report, write_spec};
pub(crate) use data_json::schema;
pub(crate) use evaluated::best_figures;
pub(crate) use figures::{CellFigures, Cells, RepairedRow};

/// A board, with the figures that only its tables show.
#[derive(Serialize)]
pub(crate) struct Tables {
    pub(crate) board: Board,
    /// The time of the newest input. The clock is not read, so that a rebuild gives the same bytes.
    pub(crate) as_of: Option<String>,
    /// None for figures that this tool did not measure.
    pub(crate) measured: Option<Measured>,
    /// In the order of their ids.
    pub(crate) entries: Vec<EntryFigures>,
}

/// What made a board's scores.
#[derive(Serialize)]
pub(crate) struct Measured {
    pub(crate) engine: &'static str,
    pub(crate) made_by: Provenance,
    pub(crate) task_revisions: BTreeMap<String, String>,
}

/// An entry's figures, and which files show them. All but the abandoned are in `detail.csv`.
#[derive(Serialize)]
pub(crate) struct EntryFigures {
    pub(crate) id: String,
    pub(crate) cells: Cells,
    pub(crate) abandoned: bool,
    /// Its part of `paper_summary.csv`, if it is there. Each part is in order of score.
    pub(crate) summary: Option<u8>,
    /// The same, for the two repaired summaries.
    pub(crate) repaired_summary: Option<u8>,
    /// Whether it is in the archive and in `detail_repaired.csv`.
    pub(crate) archived: bool,
}

impl Tables {
    /// Writes everything but the specs, into the board's folder.
    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        for (name, content) in [
            ("detail.csv", self.detail()?),
            ("detail_repaired.csv", self.detail_repaired()?),
            ("aggregate.csv", self.aggregate()?),
            ("aggregate_repaired.csv", self.aggregate_repaired()?),
            ("paper_summary.csv", self.paper_summary()?),
            ("paper_summary_repaired.csv", self.paper_summary_repaired()?),
            ("data.json", self.data_json()?.into_bytes()),
        ] {
            write_new(&folder.join(name), content)?;
        }
        self.write_archive(folder)
    }

    /// The weights in the files about specs as written. The original benchmark has equal ones
    /// there. On our own boards a run has one overall score, in every file.
    fn baseline_weights(&self) -> Weights {
        match self.board.id {
            BoardId::Published => Weights::EQUAL,
            _ => Weights::CANONICAL,
        }
    }

    /// The cells of some entries, as entry, system and figures.
    fn cells(
        &self,
        of: impl Fn(&EntryFigures) -> bool,
    ) -> impl Iterator<Item = (&str, &str, &CellFigures)> {
        self.entries
            .iter()
            .filter(move |entry| of(entry))
            .flat_map(|entry| {
                entry
                    .cells
                    .iter()
                    .map(|(system, cell)| (&*entry.id, &**system, cell))
            })
    }

    fn detail(&self) -> Result<Vec<u8>> {
        let header = "model,system,phase1_score,phase2_score,phase2_coverage,\
            phase2_runtime_check_passed,phase3b_score,phase3_tv_rate,phase3_audit_run,\
            phase3_final_score,overall_score,gen_tokens_in,gen_tokens_out,tv_agent_cost_usd,\
            tv_agent_duration_s,best_run_spec_path,tv_workspace_path";
        let rows = self
            .cells(|entry| !entry.abandoned)
            .map(|(entry, system, cell)| {
                let [p1, p2, p3, p4] = cell.original().0;
                fields![
                    entry,
                    system,
                    p1,
                    p2,
                    p2,
                    cell.runtime_check_passed,
                    p4,
                    cell.window_rate,
                    cell.audited,
                    p3,
                    cell.overall(self.baseline_weights()),
                    cell.tokens_in,
                    cell.tokens_out,
                    cell.agent_cost_usd,
                    cell.agent_seconds,
                    cell.spec_path,
                    "",
                ]
            });
        csv_text(header, rows)
    }

    fn detail_repaired(&self) -> Result<Vec<u8>> {
        let header =
            "model,system,overall,p1,p2,p3,p4,p3_source,p4_source,repair_status,edits,tv_workspace";
        let rows = self
            .cells(|entry| entry.archived)
            .map(|(entry, system, cell)| {
                let row = cell.repaired_row();
                // Unrounded, full marks would add up to 0.9999999999999999.
                let overall = round(row.scores.overall(Weights::CANONICAL), 12);
                let overall = (!cell.incomplete).then_some(overall);
                let [p1, p2, p3, p4] = row.scores.0;
                fields![
                    entry,
                    system,
                    overall,
                    p1,
                    p2,
                    p3,
                    p4,
                    row.p3_source,
                    row.p4_source,
                    row.status,
                    row.edits,
                    ""
                ]
            });
        csv_text(header, rows)
    }
}
