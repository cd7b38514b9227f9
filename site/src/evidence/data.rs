//! What the evidence is shown from: a report, the lines that it points to, and its task's notes.

use std::collections::BTreeMap;

use board::{ChartRules, Report};
use serde::{Deserialize, Serialize};

use super::faults::faulty_places;
use crate::shared::repository::Repository;

/// A longer line is cut where it is quoted.
const LONGEST_QUOTE: usize = 400;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct EvidenceData {
    pub(crate) report: Report,
    /// The lines of the spec that a problem or a finding points to, by their numbers.
    pub(crate) faulty_lines: BTreeMap<u32, String>,
    pub(super) guide: Guide,
}

impl EvidenceData {
    pub(crate) fn new(spec: &str, report: Report, guide: Guide) -> Self {
        let lines: Vec<&str> = spec.lines().collect();
        let own = faulty_places(&report).filter(|place| place.file == report.file);
        let quoted = own.filter_map(|place| {
            let text = lines.get((place.line as usize).checked_sub(1)?)?.trim();
            Some((place.line, text.chars().take(LONGEST_QUOTE).collect()))
        });
        Self {
            faulty_lines: quoted.collect(),
            report,
            guide,
        }
    }
}

/// The part of a system's card that explains a report.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Guide {
    pub(super) repository: Repository,
    /// Actions, each with its place in the real code.
    pub(super) sources: Vec<(String, String)>,

    pub(super) chart: ChartRules,
    pub(super) is_distributed: bool,
}

#[cfg(feature = "ssr")]
impl Guide {
    pub(crate) fn of(card: &board::SystemCard) -> Self {
        let source =
            |action: &board::ActionCard| Some((action.name.clone(), action.source.clone()?));
        Self {
            repository: Repository::of(card),
            sources: card.actions.iter().filter_map(source).collect(),

            chart: card.chart.clone(),
            is_distributed: card.system_type == "distributed",
        }
    }
}
