//! `data.json`: the original benchmark's keys, and after them what this tool adds.

use anyhow::Result;
use board::{Ranking, Variant, View};
use serde_json::{Value, json};

use super::{Figures, Sheet};
use crate::store::files::{FORMAT, to_json};

impl Sheet {
    pub(super) fn data_json(&self) -> Result<String> {
        let rows = |abandoned| {
            self.cells(|entry| entry.abandoned == abandoned)
                .map(row)
                .collect::<Vec<_>>()
        };
        let abandoned = self.entries.iter().filter(|entry| entry.abandoned);
        // The question is what a model wrote by itself, so the gap leaves repairs out.
        let unrepaired = View {
            variant: Variant::Original,
            ..View::default()
        };
        to_json(&json!({
            "generated_at": self.as_of,
            "project": "SysMoBench",
            "schema_version": 2,
            "primary_rows": rows(false),
            "abandoned_rows": rows(true),
            "abandoned_models": abandoned.map(|entry| &entry.id).collect::<Vec<_>>(),
            "format": FORMAT,
            "board": self.board.id,
            "credit": self.board.credit,
            "systems": self.board.systems,
            "entries": self.standings(),
            "source_gaps": self.board.source_gaps(&unrepaired),
        }))
    }

    /// Each entry's place in the canonical view.
    fn standings(&self) -> Vec<Value> {
        let ranking = Ranking::new(&self.board, &View::default());
        let (bootstrap, extremes) = (ranking.bootstrap(), ranking.rank_extremes());
        let standing = |row: &board::Row| {
            let entry = &self.board.entries[row.entry];
            let unranked = match &row.group {
                board::Group::Unranked(reason) => Some(reason),
                _ => None,
            };
            json!({
                "id": entry.id,
                "name": entry.name,
                "organisation": entry.organisation,
                "kind": entry.kind,
                "model": entry.model,
                "method": entry.method,
                "rank": row.rank,
                "bound": row.group == board::Group::Bound,
                "unranked": unranked,
                "overall": row.overall,
                "phases": row.phases,
                "bootstrap": bootstrap[row.entry],
                "ranks_over_all_weights": extremes[row.entry],
            })
        };
        ranking.rows.iter().map(standing).collect()
    }
}

fn row((entry, system, cell): (&str, &str, &Figures)) -> Value {
    let [p1, p2, p3, p4] = cell.original().0;
    json!({
        "model": entry,
        "system": system,
        "phase1_score": p1,
        "phase2_score": p2,
        "phase2_coverage": p2,
        "phase2_runtime_check_passed": cell.runtime_check_passed,
        "phase3b_score": p4,
        "phase_a_total": cell.selection_score,
        "phase3_tv_rate": cell.window_rate,
        "phase3_audit_run": cell.audited,
        "phase3_audit_bugs": audit_bugs(cell),
        "phase3_final_score": p3,
        "overall_score": cell.baseline_overall(),
        "best_run_spec_path": cell.spec_path,
        "best_run_json_path": null,
        "tv_workspace_path": null,
        "gen_tokens_in": cell.tokens_in,
        "gen_tokens_out": cell.tokens_out,
        "tv_agent_cost_usd": cell.agent_cost_usd,
        "tv_agent_duration_s": cell.agent_seconds,
        "tv_agent_turns": cell.agent_turns,
        "notes": cell.notes,
    })
}

/// The findings of the audit. `line` quoted an agent's report, and there is none to quote.
pub(super) fn audit_bugs(cell: &Figures) -> Vec<Value> {
    let bug = |action| json!({ "action": action, "line": "" });
    cell.audit_findings.iter().map(bug).collect()
}
