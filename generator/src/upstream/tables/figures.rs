//! One cell as the original benchmark's tables describe it. Published cells are stored in this
//! form, and evaluated ones are reduced to it, so that one writer serves both boards.

use std::collections::BTreeMap;

use board::{ActionReport, RepairStatus, Report, Scores, Verdict, Weights};
use serde::{Deserialize, Serialize};

use crate::store::files::csv::round;

/// An entry's cells, by the ids of their systems.
pub(crate) type Cells = BTreeMap<String, CellFigures>;

/// The figures of a cell's best run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CellFigures {
    /// Absent for a cell that is known from the repaired table alone.
    pub(crate) scores: Option<Scores>,
    pub(crate) runtime_check_passed: Option<bool>,
    /// The mean over the actions of the share of windows that pass, before the audit.
    pub(crate) window_rate: Option<f64>,
    pub(crate) audited: bool,
    /// The actions in which the audit found an impossible step.
    pub(crate) audit_findings: Vec<String>,
    /// The total by which this run was picked as the best.
    pub(crate) selection_score: Option<f64>,
    pub(crate) tokens_in: Option<u64>,
    pub(crate) tokens_out: Option<u64>,
    /// What the agent that validated the transitions took.
    pub(crate) agent_cost_usd: Option<f64>,
    pub(crate) agent_seconds: Option<f64>,
    pub(crate) agent_turns: Option<u64>,
    pub(crate) notes: Vec<String>,
    pub(crate) repaired: Option<RepairedRow>,
    /// The spec's path in the board's archive.
    #[serde(skip)]
    pub(crate) spec_path: Option<String>,
    /// The tool failed, so the cell has no overall score and enters no mean.
    #[serde(skip)]
    pub(crate) incomplete: bool,
}

/// A cell's row in the repaired table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RepairedRow {
    pub(crate) scores: Scores,
    /// `original` or `repaired`: the spec on which the phase was measured.
    pub(crate) p3_source: String,
    pub(crate) p4_source: String,
    pub(crate) status: String,
    pub(crate) edits: Option<u64>,
}

impl CellFigures {
    /// The scores of the spec as it was written.
    pub(crate) fn original(&self) -> Scores {
        self.scores.unwrap_or_else(|| {
            let row = self.repaired.clone().unwrap_or_default();
            let [p1, p2, p3, p4] = row.scores.0;
            let kept = |score: Option<f64>, source: String| {
                score.filter(|_| source.starts_with("original"))
            };
            Scores([p1, p2, kept(p3, row.p3_source), kept(p4, row.p4_source)])
        })
    }

    /// The row of the repaired table, which for a spec without a repair repeats the original.
    pub(crate) fn repaired_row(&self) -> RepairedRow {
        let unrepaired = || RepairedRow::new(self.original(), RepairStatus::None, 0);
        self.repaired.clone().unwrap_or_else(unrepaired)
    }

    /// The overall score of the spec as it was written.
    pub(crate) fn overall(&self, weights: Weights) -> Option<f64> {
        (!self.incomplete).then(|| match weights == Weights::EQUAL {
            true => self.original().overall(weights),
            false => canonical_overall(self.original()),
        })
    }
}

/// The overall score for a table. Unrounded, full marks would add up to 0.9999999999999999.
pub(crate) fn canonical_overall(scores: Scores) -> f64 {
    round(scores.overall(Weights::CANONICAL), 12)
}

impl RepairedRow {
    pub(crate) fn new(scores: Scores, status: RepairStatus, edits: u64) -> Self {
        let source = if status.is_edited() {
            "repaired"
        } else {
            "original"
        };
        let source = |phase: usize| scores.0[phase].map_or("", |_| source).to_owned();
        Self {
            scores,
            p3_source: source(2),
            p4_source: source(3),
            status: status.to_string(),
            edits: Some(edits),
        }
    }

    /// A table may add a remark to the word, or leave the field blank.
    pub(crate) fn status(&self) -> RepairStatus {
        let mut all = RepairStatus::ALL.into_iter();
        let named = all.find(|it| self.status.starts_with(it.as_str()));
        named.unwrap_or(RepairStatus::after(self.edits.unwrap_or(0) as usize))
    }
}

impl From<&Report> for CellFigures {
    fn from(report: &Report) -> Self {
        let actions = report.conformance.actions.iter();
        let has_errors = report.runtime.all_errors().next().is_some();
        let with_windows = actions.clone().filter(|action| action.windows > 0);
        let rates = Vec::from_iter(with_windows.map(ActionReport::window_rate));
        let too_loose =
            actions.filter(|it| it.outcome.verdict == Verdict::Fail && it.allows_impossible_step());
        Self {
            scores: Some(Scores(report.scores())),
            runtime_check_passed: report.p2.map(|_| !has_errors),
            window_rate: (!rates.is_empty())
                .then(|| rates.iter().sum::<f64>() / rates.len() as f64),
            audited: report.p3.is_some(),
            audit_findings: too_loose.map(|action| action.name.clone()).collect(),
            selection_score: Some(report.overall),
            ..Self::default()
        }
    }
}
