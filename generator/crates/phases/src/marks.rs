//! Adds marks up: the outcome of a phase from those of its parts, and the scores of a report.

use board::{Outcome, Report, Scores, Verdict, Weights};

/// What a rejected spec earns in P1 if every definition stands alone.
const PARTIAL_CREDIT: f64 = 0.5;

pub(crate) fn add_up(report: &mut Report) {
    let (runtime, conformance) = (&report.runtime, &report.conformance);
    let coverage = runtime
        .actions
        .iter()
        .filter_map(|it| mark(&it.outcome, !it.idle));
    let actions = conformance.actions.iter().filter_map(|it| {
        let recorded = f64::from((it.windows + it.windows_unreached).max(1));
        let reached = 1.0 - f64::from(it.windows_unreached) / recorded;
        Some(mark(&it.outcome, !it.environment)? * reached)
    });
    let properties = report.invariants.properties.iter();
    let shares = [
        syntax_score(&report.syntax),
        mean(coverage),
        mean(actions) * conformance.mapped_share.unwrap_or(1.0),
        mean(properties.filter_map(|it| mark(&it.outcome, true))),
    ];
    let outcomes = report.outcomes();
    let scores = Scores(std::array::from_fn(|phase| match outcomes[phase].verdict {
        Verdict::NotRun | Verdict::ToolError => None,
        _ => Some(shares[phase]),
    }));
    [report.p1, report.p2, report.p3, report.p4] = scores.0;
    // Rounding keeps a perfect spec at 1, where the sum of the weights falls short by one bit.
    report.overall = (scores.overall(Weights::CANONICAL) * 1e12).round() / 1e12;
}

/// The outcome of a phase from those of its parts, which are `noun`s.
pub(crate) fn summarise<'a>(parts: impl Iterator<Item = &'a Outcome>, noun: &str) -> Outcome {
    let parts: Vec<_> = parts.collect();
    let having = |verdict| parts.iter().find(|part| part.verdict == verdict);
    let lost = parts.iter().filter(|part| !part.verdict.scores()).count();
    if let Some(&part) = having(Verdict::ToolError) {
        part.clone()
    } else if parts.iter().all(|part| part.verdict == Verdict::NotRun) {
        parts
            .first()
            .map_or_else(Outcome::default, |&part| part.clone())
    } else if lost > 0 {
        let reason = format!("{lost} of {} {noun} fell short", parts.len());
        Outcome::because(Verdict::Fail, reason)
    } else {
        having(Verdict::Bounded).map_or(Verdict::Pass.into(), |&part| part.clone())
    }
}

fn syntax_score(report: &board::SyntaxReport) -> f64 {
    if report.outcome.verdict.scores() {
        return 1.0;
    }
    let definitions = report.definitions.iter();
    PARTIAL_CREDIT * mean(definitions.map(|it| f64::from(it.stands_alone)))
}

/// 1 or 0. What cannot earn a mark still costs one if it fails, and is otherwise left out.
fn mark(outcome: &Outcome, can_earn: bool) -> Option<f64> {
    let scores = outcome.verdict.scores();
    (can_earn || !scores).then_some(f64::from(scores))
}

/// 0 if there is nothing to count.
fn mean(marks: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = marks.fold((0.0, 0u32), |(sum, count), mark| (sum + mark, count + 1));
    sum / f64::from(count.max(1))
}
