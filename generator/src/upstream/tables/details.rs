//! The two tables that have one row a cell.

use anyhow::Result;

use super::{Tables, canonical_overall};
use crate::store::files::csv::{csv_text, fields};

impl Tables {
    pub(super) fn detail(&self) -> Result<Vec<u8>> {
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

    pub(super) fn detail_repaired(&self) -> Result<Vec<u8>> {
        let header =
            "model,system,overall,p1,p2,p3,p4,p3_source,p4_source,repair_status,edits,tv_workspace";
        let rows = self
            .cells(|entry| entry.archived)
            .map(|(entry, system, cell)| {
                let row = cell.repaired_row();
                let overall = (!cell.incomplete).then(|| canonical_overall(row.scores));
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
