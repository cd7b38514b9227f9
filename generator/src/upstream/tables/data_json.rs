//! `data.json`: the original benchmark's keys, and after them what this tool adds. The comments on
//! these structs are the descriptions in its schema.

use anyhow::Result;
use board::{
    BoardId, Gap, Group, Kind, RankRange, Ranking, RunStatistics, Scores, Uncertainty, Variant,
    View, Weights,
};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;

use super::{CellFigures, Tables};
use crate::store::files::{FORMAT, to_json};

const PROJECT: &str = "SysMoBench";
/// The version of the original benchmark's part.
const SCHEMA_VERSION: u32 = 2;

/// The file data.json of a board. The keys from generated_at to abandoned_models are those of the
/// original benchmark.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "A board of SysMoBench", deny_unknown_fields)]
struct DataJson<'a> {
    /// The time of the newest input.
    generated_at: Option<&'a str>,
    #[schemars(extend("const" = PROJECT))]
    project: &'a str,
    #[schemars(extend("const" = SCHEMA_VERSION))]
    schema_version: u32,
    primary_rows: Vec<Row<'a>>,
    abandoned_rows: Vec<Row<'a>>,
    abandoned_models: Vec<&'a str>,
    #[schemars(extend("const" = FORMAT))]
    format: u32,
    board: BoardId,
    /// Whose figures they are.
    credit: Option<&'a str>,
    /// The release that wrote this file.
    tool_version: &'a str,
    /// A hash of the revisions of all its systems. Null if this tool did not score them.
    task_revision: Option<&'a str>,
    /// builtin or tlc.
    engine: Option<&'a str>,
    /// A hash of the code that scored.
    engine_revision: Option<&'a str>,
    /// The SHA-256 of the jar, if TLC decided.
    jar_sha256: Option<&'a str>,
    systems: Vec<System<'a>>,
    entries: Vec<Standing<'a>>,
    source_gaps: Vec<Gap>,
}

/// From 0 to 1. Null if it was not measured.
#[derive(Serialize, JsonSchema)]
struct Score(#[schemars(range(min = 0, max = 1))] Option<f64>);

/// The best run of one entry on one system, without its repair.
#[derive(Serialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Row<'a> {
    /// The entry's id.
    model: &'a str,
    system: &'a str,
    /// P1, syntax.
    phase1_score: Score,
    /// P2, runtime.
    phase2_score: Score,
    /// The same as phase2_score.
    phase2_coverage: Score,
    phase2_runtime_check_passed: Option<bool>,
    /// P4, invariants.
    phase3b_score: Score,
    /// The total by which the run was picked as the best.
    phase_a_total: Score,
    /// The mean share of windows that pass, before the audit.
    phase3_tv_rate: Score,
    phase3_audit_run: bool,
    phase3_audit_bugs: Vec<AuditBug<'a>>,
    /// P3, conformance.
    phase3_final_score: Score,
    /// At equal weights on the published board, and else at the canonical ones. Null for an incomplete cell.
    overall_score: Score,
    /// From the board's folder.
    best_run_spec_path: Option<&'a str>,
    best_run_json_path: (),
    tv_workspace_path: (),
    gen_tokens_in: Option<u64>,
    gen_tokens_out: Option<u64>,
    tv_agent_cost_usd: Option<f64>,
    tv_agent_duration_s: Option<f64>,
    tv_agent_turns: Option<u64>,
    /// Short labels, such as incomplete or bound.
    notes: &'a [String],
}

/// An action that allows an impossible step.
#[derive(Serialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub(super) struct AuditBug<'a> {
    action: &'a str,
    /// Empty: it quoted an agent's report, and there is none to quote.
    line: &'a str,
}

#[derive(Serialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct System<'a> {
    id: &'a str,
    name: &'a str,
    /// False for a system that enters no mean.
    traced: bool,
    /// The id of its system, if it is a fork.
    forked_from: Option<&'a str>,
    /// Whether only its name and the scores are published.
    private: bool,
    /// A hash of all in its task that affects scores.
    task_revision: Option<&'a str>,
}

/// An entry's place at the canonical weights, with best runs and repairs.
#[derive(Serialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Standing<'a> {
    id: &'a str,
    name: &'a str,
    organisation: Option<&'a str>,
    kind: Kind,
    model: Option<&'a str>,
    method: Option<&'a str>,
    #[schemars(range(min = 1))]
    rank: Option<u32>,
    /// Whether it is ranked apart, among the entries with a binding.
    bound: bool,
    /// Whether it is ranked apart, among the entries of agents that were not confined.
    unconfined: bool,
    /// Why it has no rank.
    unranked: Option<String>,
    overall: Score,
    /// The means of P1 to P4.
    phases: [Score; 4],
    /// On the board of forks, the share of the patches that it read.
    patches_read: Score,
    bootstrap: Option<Uncertainty>,
    ranks_over_all_weights: Option<RankRange>,
    statistics: RunStatistics,
}

/// The JSON Schema of `data.json`.
pub(crate) fn schema() -> Result<String> {
    let generator = SchemaSettings::draft2020_12()
        .for_serialize()
        .into_generator();
    to_json(&generator.into_root_schema_for::<DataJson>())
}

impl Tables {
    pub(super) fn data_json(&self) -> Result<String> {
        let rows = |abandoned| {
            self.cells(|it| it.abandoned == abandoned)
                .map(|cell| row(cell, self.baseline_weights()))
                .collect()
        };
        let abandoned = self.entries.iter().filter(|entry| entry.abandoned);
        let measured = self.measured.as_ref();
        let systems = self.board.systems.iter().map(|system| System {
            id: &system.id,
            name: &system.name,
            traced: system.traced,
            forked_from: system.forked_from.as_deref(),
            private: system.private,
            task_revision: measured.and_then(|it| Some(&**it.task_revisions.get(&system.id)?)),
        });
        // The question is what a model wrote by itself, so the gap leaves repairs out.
        let unrepaired = View {
            variant: Variant::Original,
            ..View::default()
        };
        to_json(&DataJson {
            generated_at: self.as_of.as_deref(),
            project: PROJECT,
            schema_version: SCHEMA_VERSION,
            primary_rows: rows(false),
            abandoned_rows: rows(true),
            abandoned_models: abandoned.map(|entry| &*entry.id).collect(),
            format: FORMAT,
            board: self.board.id,
            credit: self.board.credit.as_deref(),
            tool_version: env!("CARGO_PKG_VERSION"),
            task_revision: measured.map(|it| &*it.made_by.task_revision),
            engine: measured.map(|it| it.engine),
            engine_revision: measured.map(|it| &*it.made_by.engine_revision),
            jar_sha256: measured.and_then(|it| it.made_by.jar_sha256.as_deref()),
            systems: systems.collect(),
            entries: self.standings(),
            source_gaps: self.board.source_gaps(&unrepaired),
        })
    }

    fn standings(&self) -> Vec<Standing<'_>> {
        let ranking = Ranking::new(&self.board, &View::default());
        let (bootstrap, extremes) = (ranking.bootstrap(), ranking.rank_extremes());
        let standing = |row: &board::Row| {
            let entry = &self.board.entries[row.entry];
            Standing {
                id: &entry.id,
                name: &entry.name,
                organisation: entry.organisation.as_deref(),
                kind: entry.kind,
                model: entry.model.as_deref(),
                method: entry.method.as_ref().map(board::Method::as_str),
                rank: row.rank,
                bound: row.group == Group::Bound,
                unconfined: row.group == Group::Unconfined,
                unranked: row.group.reason().map(str::to_owned),
                overall: Score(row.overall),
                phases: row.phases.0.map(Score),
                patches_read: Score(row.read),
                bootstrap: bootstrap[row.entry],
                ranks_over_all_weights: extremes[row.entry],
                statistics: ranking.statistics(&self.board, row),
            }
        };
        ranking.rows.iter().map(standing).collect()
    }
}

fn row<'a>(
    (model, system, cell): (&'a str, &'a str, &'a CellFigures),
    weights: Weights,
) -> Row<'a> {
    let Scores([p1, p2, p3, p4]) = cell.original();
    Row {
        model,
        system,
        phase1_score: Score(p1),
        phase2_score: Score(p2),
        phase2_coverage: Score(p2),
        phase2_runtime_check_passed: cell.runtime_check_passed,
        phase3b_score: Score(p4),
        phase_a_total: Score(cell.selection_score),
        phase3_tv_rate: Score(cell.window_rate),
        phase3_audit_run: cell.audited,
        phase3_audit_bugs: audit_bugs(cell),
        phase3_final_score: Score(p3),
        overall_score: Score(cell.overall(weights)),
        best_run_spec_path: cell.spec_path.as_deref(),
        best_run_json_path: (),
        tv_workspace_path: (),
        gen_tokens_in: cell.tokens_in,
        gen_tokens_out: cell.tokens_out,
        tv_agent_cost_usd: cell.agent_cost_usd,
        tv_agent_duration_s: cell.agent_seconds,
        tv_agent_turns: cell.agent_turns,
        notes: &cell.notes,
    }
}

pub(super) fn audit_bugs(cell: &CellFigures) -> Vec<AuditBug<'_>> {
    let actions = cell.audit_findings.iter();
    actions
        .map(|action| AuditBug { action, line: "" })
        .collect()
}
