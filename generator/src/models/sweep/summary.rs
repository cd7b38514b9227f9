//! The table that a sweep ends with: each cell's best run, and what all its runs used.

use board::{Party, Report, Tokens};

use super::cell::{Cell, CellResult};
use crate::models::providers::Usage;
use crate::terminal::table;

const HEADINGS: &str = "cell,runs,P1,P2,P3,P4,overall,tokens in,tokens out,cost";

pub(crate) fn summary(cells: &[Cell], results: &[CellResult]) -> String {
    let mut rows = Vec::new();
    let mut notes = String::new();
    for (cell, result) in cells.iter().zip(results) {
        let usages = result.runs.iter().map(|run| Usage {
            tokens: run.record.tokens,
            cost_usd: run.record.cost_usd,
            ..Usage::default()
        });
        let usage = usages.fold(Usage::default(), |sum, usage| sum + usage);
        let runs = result.runs.iter();
        let failed = (runs.clone()).filter(|run| run.record.failed_by() == Some(Party::Model));
        let scored = runs.filter(|run| run.report().is_some());
        let counted = scored.count() + failed.clone().count();
        let mut row = vec![cell.label(), counted.to_string()];
        row.extend(score_columns(result.best().map(|best| best.1)));
        let count = |pick: fn(Tokens) -> u64| usage.tokens.map(|it| pick(it).to_string());
        let used = [
            count(|it| it.input),
            count(|it| it.output),
            usage.cost_usd.map(dollars),
        ];
        row.extend(used.map(|it| it.unwrap_or("-".to_owned())));
        rows.push(row);
        for run in failed {
            let number = run.stored.number;
            let reason = run.record.failure.as_deref().unwrap_or_default();
            notes += &format!("\n{}/run_{number} counts as 0: {reason}", cell.label());
        }
        if let Some(reason) = &result.failure {
            notes += &format!("\n{}: {reason}", cell.label());
        }
    }
    (table(HEADINGS, rows) + &notes).trim_end().to_owned() + "\n"
}

/// P1 to P4 and the overall score, with a dash for what did not run.
pub(crate) fn score_columns(report: Option<&Report>) -> [String; 5] {
    let scores = report.map(|it| [it.p1, it.p2, it.p3, it.p4, Some(it.overall)]);
    let shown = |score: Option<f64>| score.map_or("-".to_owned(), |score| format!("{score:.3}"));
    scores.unwrap_or_default().map(shown)
}

pub(super) fn dollars(cost: f64) -> String {
    format!("${cost:.2}")
}
