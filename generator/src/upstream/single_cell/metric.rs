//! The original benchmark's seven metrics, each read off the report of one phase.

use std::fmt;

use board::{Outcome, Report, Verdict};
use clap::ValueEnum;
use phases::Phase;
use serde::Serialize;
use task::Submission;

use crate::upstream::tables::CellFigures;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, Serialize)]
#[value(rename_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub(super) enum Metric {
    /// P1: whether the spec is TLA+
    CompilationCheck,
    /// P1: the share of its definitions that stand alone
    ActionDecomposition,
    /// P2: whether it runs without an error
    RuntimeCheck,
    /// P2: how often each action fires, with no score
    Coverage,
    /// P2: the share of its actions that fire without an error
    RuntimeCoverage,
    /// P3: the share of the task's actions that match the real traces
    TransitionValidation,
    /// P4: the share of the task's properties that hold
    InvariantVerification,
}

/// A metric's result.
#[derive(Serialize)]
pub(super) struct MetricResult {
    metric: Metric,
    success: bool,
    verdict: Verdict,
    reason: Option<String>,
    score: Option<f64>,
    items: Vec<Item>,
}

/// A definition, an action or a property.
#[derive(Serialize)]
struct Item {
    name: String,
    passed: bool,
    detail: String,
}

impl Metric {
    pub(super) fn of_old_phase(number: Option<u8>) -> Self {
        match number {
            Some(2) => Self::InvariantVerification,
            Some(3) => Self::TransitionValidation,
            _ => Self::CompilationCheck,
        }
    }

    pub(super) fn phase(self) -> Phase {
        match self {
            Self::CompilationCheck | Self::ActionDecomposition => Phase::Syntax,
            Self::RuntimeCheck | Self::Coverage | Self::RuntimeCoverage => Phase::Runtime,
            Self::TransitionValidation => Phase::Conformance,
            Self::InvariantVerification => Phase::Invariants,
        }
    }

    pub(super) fn measure(self, report: &Report, submission: &Submission) -> MetricResult {
        let items = self.items(report, submission);
        let index = self.phase() as usize;
        let score = report.scores()[index];
        let phase = report.outcomes()[index].clone();
        let mark = |passed| Some(f64::from(u8::from(passed)));
        let verdict = |passed| Outcome::from(if passed { Verdict::Pass } else { Verdict::Fail });
        let (outcome, score) = match self {
            _ if score.is_none() => (phase, None),
            Self::CompilationCheck => (phase.clone(), mark(phase.verdict.scores())),
            Self::ActionDecomposition => {
                let alone = items.iter().filter(|item| item.passed).count();
                let share = alone as f64 / items.len().max(1) as f64;
                (verdict(share == 1.0), Some(share))
            }
            Self::RuntimeCheck => {
                let passed = CellFigures::from(report).runtime_check_passed == Some(true);
                (verdict(passed), mark(passed))
            }
            Self::Coverage => {
                let states = format!("{} distinct states", report.runtime.distinct_states);
                let ran = verdict(report.runtime.distinct_states > 0).verdict;
                (Outcome::because(ran, states), None)
            }
            _ => (phase, score),
        };
        MetricResult {
            metric: self,
            success: outcome.verdict.scores(),
            verdict: outcome.verdict,
            reason: outcome.reason,
            score,
            items,
        }
    }

    fn items(self, report: &Report, submission: &Submission) -> Vec<Item> {
        let item = |name: &str, passed, detail| Item {
            name: name.to_owned(),
            passed,
            detail,
        };
        match self {
            Self::CompilationCheck => Vec::new(),
            // A spec that passes P1 is not taken apart when it is scored.
            Self::ActionDecomposition if report.syntax.definitions.is_empty() => {
                let units = tla_syntax::decompose(&submission.spec).into_iter();
                let line = |unit: &tla_syntax::Unit| format!("line {}", unit.lines.start());
                (units.map(|it| item(&it.name, it.error.is_none(), line(&it)))).collect()
            }
            Self::ActionDecomposition => (report.syntax.definitions.iter())
                .map(|it| item(&it.name, it.stands_alone, format!("line {}", it.line)))
                .collect(),
            Self::RuntimeCheck | Self::Coverage | Self::RuntimeCoverage => {
                let actions = report.runtime.actions.iter().map(|it| {
                    let is_sound = self == Self::RuntimeCheck && it.error.is_none();
                    let passed = is_sound || it.outcome.verdict.scores();
                    item(&it.name, passed, format!("{} steps", it.fired))
                });
                actions.collect()
            }
            Self::TransitionValidation => (report.conformance.actions.iter())
                .map(|it| {
                    let windows = format!("{} of {} windows", it.windows_passed, it.windows);
                    item(&it.name, it.outcome.verdict.scores(), windows)
                })
                .collect(),
            Self::InvariantVerification => (report.invariants.properties.iter())
                .map(|it| {
                    let searched = format!("{} observations", it.observations);
                    item(&it.name, it.outcome.verdict.scores(), searched)
                })
                .collect(),
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.to_possible_value().ok_or(fmt::Error)?;
        f.write_str(value.get_name())
    }
}

impl fmt::Display for MetricResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match self.verdict {
            Verdict::Pass => "PASS",
            Verdict::Bounded => "PASS within the budget",
            Verdict::Fail => "FAIL",
            Verdict::NotRun => "NOT RUN",
            Verdict::ToolError => "TOOL ERROR",
        };
        let score = self.score.map(|score| format!(", score {score:.3}"));
        let reason = self.reason.as_ref().map(|reason| format!(" ({reason})"));
        let rest = String::from_iter(score.into_iter().chain(reason));
        writeln!(f, "{}: {verdict}{rest}", self.metric)?;
        let rows = self.items.iter().map(|item| {
            let mark = if item.passed { "  pass" } else { "  fail" };
            vec![mark.to_owned(), item.name.clone(), item.detail.clone()]
        });
        f.write_str(&crate::terminal::columns(rows, |_| false))
    }
}
