//! This tool's own tables: `ranking.csv`, `runs.csv` and `findings.csv`.

use std::path::Path;

use anyhow::Result;
use board::{Board, BoardId, Format, PatchVerdict, Ranking, Report, Run, Scores, Variant, View};

use crate::scoring::ScoredCell;
use crate::store::files::csv::{csv_text, fields};
use crate::store::files::write_new;
use crate::upstream::tables::{CellFigures, canonical_overall};

const RUNS: &str = "entry,system,run,overall,p1,p2,p3,p4,window_rate,tokens_in,tokens_out,\
    cost_usd,calls,answered_by,status,failure,best,counted,bound,stopped_early,repair_status,\
    repaired_overall,task_revision";
const FINDINGS: &str = "entry,system,run,action,cause,count,file,line,summary";

/// The board in the view that it opens on.
pub(super) fn write_ranking(board: &Board, folder: &Path) -> Result<()> {
    let ranking = Ranking::new(board, &View::of(board.id));
    let text = ranking.export(board, &Vec::from_iter(&ranking.rows), Format::Csv);
    write_new(&folder.join("ranking.csv"), text)
}

/// The rows that one cell adds to `runs.csv` and `findings.csv`.
pub(super) struct CellRows {
    runs: Vec<Vec<String>>,
    findings: Vec<Vec<String>>,
}

impl CellRows {
    pub(super) fn new(scored: &ScoredCell) -> Self {
        let runs = scored.cell.runs.iter();
        Self {
            runs: runs.clone().map(|run| run_row(scored, run)).collect(),
            findings: runs.flat_map(|run| finding_rows(scored, run)).collect(),
        }
    }
}

/// `cells` come in the order of the systems. The tables go by entry first.
pub(super) fn write_runs(board: BoardId, cells: &[CellRows], folder: &Path) -> Result<()> {
    let header = match board {
        BoardId::Forks => format!("{RUNS},patches_read,patches_recited,patches_neither"),
        _ => RUNS.to_owned(),
    };
    let width = header.split(',').count();
    let runs = cells.iter().flat_map(|cell| &cell.runs);
    let runs = Vec::from_iter(runs.map(|row| row[..width].to_vec()));
    let findings = Vec::from_iter(cells.iter().flat_map(|cell| cell.findings.clone()));
    for (name, header, mut rows) in [
        ("runs.csv", &*header, runs),
        ("findings.csv", FINDINGS, findings),
    ] {
        rows.sort_by(|a, b| a[0].cmp(&b[0]));
        write_new(&folder.join(name), csv_text(header, rows)?)?;
    }
    Ok(())
}

fn run_row(scored: &ScoredCell, run: &Run) -> Vec<String> {
    let cell = &scored.cell;
    let overall = |scores| (!run.incomplete).then(|| canonical_overall(scores));
    let Scores(scores) = run.original.scores;
    let [p1, p2, p3, p4] = scores.map(|score| score.filter(|_| !run.incomplete));
    let status = match (run.incomplete, run.failed_by) {
        (true, _) => "incomplete",
        (false, Some(_)) => "failed",
        (false, None) => "scored",
    };
    let is_this = |other: &Run| other.number == run.number && !run.incomplete;
    let repair = run.repair.as_ref();
    let patches = |verdict| (!run.incomplete).then(|| run.patches_with(verdict));
    fields![
        scored.entry,
        cell.system,
        u64::from(run.number),
        overall(run.original.scores),
        p1,
        p2,
        p3,
        p4,
        report(scored, run).and_then(|report| CellFigures::from(report).window_rate),
        run.tokens.map(|tokens| tokens.input),
        run.tokens.map(|tokens| tokens.output),
        run.cost_usd,
        run.calls.map(u64::from),
        run.answered_by,
        status,
        failure(scored, run),
        cell.best().is_some_and(is_this),
        cell.counted_runs().any(is_this),
        run.bound,
        run.stopped_early,
        repair.map(|repair| repair.status.as_str()),
        repair
            .filter(|it| it.status.is_edited())
            .and_then(|it| overall(it.marks.scores)),
        scored.task_revision,
        patches(PatchVerdict::Read),
        patches(PatchVerdict::Recited),
        patches(PatchVerdict::Neither),
    ]
}

/// Why a run has no spec, or no score.
fn failure(scored: &ScoredCell, run: &Run) -> Option<String> {
    let mut specs = scored.specs.iter().filter(|spec| spec.number == run.number);
    let of_the_tool = specs.find_map(|spec| spec.report.tool_failure().map(String::from));
    let has_none = run.incomplete || run.failed_by.is_some();
    of_the_tool.or_else(|| run.original.reasons[0].clone().filter(|_| has_none))
}

fn finding_rows(scored: &ScoredCell, run: &Run) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    let report = report(scored, run);
    for action in report.iter().flat_map(|it| &it.conformance.actions) {
        for finding in &action.findings {
            let at = finding.location.as_ref();
            rows.push(fields![
                scored.entry,
                scored.cell.system,
                u64::from(run.number),
                action.name,
                serde_json::json!(finding.cause).as_str(),
                u64::from(finding.count),
                at.map(|at| &*at.file),
                at.map(|at| u64::from(at.line)),
                finding.summary,
            ]);
        }
    }
    rows
}

/// The report on the spec as it was written, if the run has a score.
fn report<'a>(scored: &'a ScoredCell, run: &Run) -> Option<&'a Report> {
    let spec = scored.spec(run.number, Variant::Original);
    spec.filter(|_| !run.incomplete).map(|spec| &spec.report)
}
