//! Adds marks up: the outcome of a phase from those of its parts, and the scores of a report.

use board::{Outcome, Report, Scores, Verdict, Weights};

/// What a rejected spec earns in P1 if every definition stands alone.
const PARTIAL_CREDIT: f64 = 0.5;

pub(crate) fn add_up(report: &mut Report) {
    let earned = |outcomes: &mut dyn Iterator<Item = &Outcome>| {
        share(outcomes.map(|outcome| outcome.verdict.scores())).unwrap_or(0.0)
    };
    let shares = [
        syntax_score(&report.syntax),
        earned(&mut report.runtime.actions.iter().map(|it| &it.outcome)),
        earned(&mut report.conformance.actions.iter().map(|it| &it.outcome)),
        earned(&mut report.invariants.properties.iter().map(|it| &it.outcome)),
    ];
    let outcomes = report.outcomes();
    let scores = Scores(std::array::from_fn(|phase| {
        let ran = !matches!(
            outcomes[phase].verdict,
            Verdict::NotRun | Verdict::ToolError
        );
        ran.then_some(shares[phase])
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
        Outcome::because(
            Verdict::Fail,
            format!("{lost} of {} {noun} fell short", parts.len()),
        )
    } else {
        having(Verdict::Bounded).map_or(Verdict::Pass.into(), |&part| part.clone())
    }
}

fn syntax_score(report: &board::SyntaxReport) -> f64 {
    if report.outcome.verdict.scores() {
        return 1.0;
    }
    let alone = report.definitions.iter().map(|it| it.stands_alone);
    PARTIAL_CREDIT * share(alone).unwrap_or(0.0)
}

/// The share of `verdicts` that score; none if there is nothing to count.
fn share(verdicts: impl Iterator<Item = bool>) -> Option<f64> {
    let (scored, all) = verdicts.fold((0, 0), |(scored, all), it| {
        (scored + u32::from(it), all + 1)
    });
    (all > 0).then(|| f64::from(scored) / f64::from(all))
}
