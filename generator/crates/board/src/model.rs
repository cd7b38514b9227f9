//! A board: its systems, its entries, and the scores of every run. It holds no evidence, so the
//! whole of it is small enough to send with the leaderboard.

use serde::{Deserialize, Serialize};

use crate::weights::TIE;
use crate::{Method, PatchReport, PatchVerdict, Report, Scores, Weights};

/// One of the boards. They measure different things, and are never ranked together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum BoardId {
    /// The figures of the original benchmark: the best run of each cell, without its spec.
    #[default]
    Published,
    /// Specs that this tool has scored.
    Evaluated,
    /// The same for forks, where it shows whether a spec was read from the code or recited.
    Forks,
}

impl BoardId {
    pub const ALL: [Self; 3] = [Self::Published, Self::Evaluated, Self::Forks];

    /// The name in paths and addresses.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Published => "published",
            Self::Evaluated => "evaluated",
            Self::Forks => "forks",
        }
    }

    /// The specs that the board opens on. The original benchmark leads with repaired ones. Our own
    /// boards do not, since a model's repair can change a guard unchecked.
    pub fn default_variant(self) -> Variant {
        match self {
            Self::Published => Variant::Repaired,
            _ => Variant::Original,
        }
    }
}

/// Everything that a ranking is computed from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Board {
    pub id: BoardId,
    /// Whose figures these are, where they are not this tool's.
    pub credit: Option<String>,
    pub systems: Vec<System>,
    /// In the order of their ids.
    pub entries: Vec<Entry>,
}

impl Board {
    /// The entry with this id.
    pub fn entry(&self, id: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.id == id)
    }
}

/// A column of the board.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct System {
    pub id: String,
    pub name: String,
    /// Whether its task has traces. A system without them is left out of every mean.
    pub traced: bool,
    /// The id of its system, if it is a fork.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forked_from: Option<String>,
    /// Whether nothing of it is shown but its name and the scores.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
}

impl System {
    /// The system that it is, or is a fork of. The forks of one system are not independent, so
    /// they are averaged before any mean, interval or test.
    pub fn family(&self) -> &str {
        self.forked_from.as_deref().unwrap_or(&self.id)
    }
}

/// A row of the board: whatever wrote a set of specs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub id: String,
    /// The name to display.
    pub name: String,
    pub organisation: Option<String>,
    pub kind: Kind,
    /// The model behind it. Entries that share one and differ in method are compared for the gap.
    pub model: Option<String>,
    pub method: Option<Method>,
    pub description: Option<String>,
    /// Why it takes no rank in any view.
    pub unranked: Option<String>,
    pub cells: Vec<Cell>,
}

impl Entry {
    /// The id of the entry that holds each task's reference.
    pub const REFERENCE: &str = "reference";

    /// Its cell for a system.
    pub fn cell(&self, system: &str) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.system == system)
    }
}

/// What an entry is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Model,
    /// A coding agent with tools.
    Agent,
    /// A model-written sample that ships with the benchmark.
    Sample,
    /// The tasks' own reference specs.
    Reference,
    /// Specs that are wrong on purpose, to show what the phases catch.
    Control,
}

impl Kind {
    /// Whether its specs come with the tasks, and so are nobody's attempt.
    pub fn is_of_tasks(self) -> bool {
        matches!(self, Self::Reference | Self::Control)
    }
    /// The name in files and addresses.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Model => "model",
            Self::Agent => "agent",
            Self::Sample => "sample",
            Self::Reference => "reference",
            Self::Control => "control",
        }
    }
}

/// Whether a spec counts as it was written, or with P3 and P4 measured on its repair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Variant {
    Original,
    #[default]
    Repaired,
}

impl Variant {
    /// The name in files and addresses.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Original => "original",
            Self::Repaired => "repaired",
        }
    }
}

/// Whether a cell counts as its best run or as the mean of its runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pick {
    #[default]
    Best,
    Mean,
}

impl Pick {
    /// The name in files and addresses.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Mean => "mean",
        }
    }
}

/// One entry on one system.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub system: String,
    /// In the order of their numbers; never empty. A published cell has only its best run.
    pub runs: Vec<Run>,
}

impl Cell {
    /// The runs that count. A spec in the contract's own vocabulary is never mixed with a bound
    /// one, and an incomplete run counts only where there is nothing else to show. A run that the
    /// model failed has no spec, and counts beside either kind.
    pub fn counted_runs(&self) -> impl Iterator<Item = &Run> {
        let has_complete = self.runs.iter().any(|run| !run.incomplete);
        let is_shown = move |run: &&Run| !(has_complete && run.incomplete);
        let shown = self.runs.iter().filter(is_shown);
        let has_unbound = (shown.clone()).any(|run| !run.bound && run.failed_by.is_none());
        shown.filter(move |run| !(has_unbound && run.bound))
    }

    /// The first of the runs whose original spec scores highest under the canonical weights. It is
    /// the same run in every view.
    pub fn best(&self) -> Option<&Run> {
        let overall = |run: &Run| run.original.scores.overall(Weights::CANONICAL);
        self.counted_runs().reduce(|best, run| {
            let better = overall(run) > overall(best) + TIE
                || (best.failed_by.is_some() && run.failed_by.is_none());
            if better { run } else { best }
        })
    }

    /// The scores with which the cell enters a ranking.
    pub fn scores(&self, variant: Variant, pick: Pick) -> Scores {
        let of = |run: &Run| run.marks(variant).scores;
        match pick {
            Pick::Best => self.best().map(of).unwrap_or_default(),
            Pick::Mean => Scores::mean(self.counted_runs().map(of)),
        }
    }

    /// On a fork, the share of the patches that were read. A run without a spec read none.
    pub fn share_read(&self, pick: Pick) -> f64 {
        let share = |run: &Run| {
            run.patches_with(PatchVerdict::Read) as f64 / run.patches.len().max(1) as f64
        };
        let share = match pick {
            Pick::Best => self.best().map(share),
            Pick::Mean => crate::families::mean(self.counted_runs().map(share)),
        };
        share.unwrap_or(0.0)
    }

    /// Whether the mean of its runs estimates anything. Stopping at a perfect run inflates it.
    pub fn has_mean(&self) -> bool {
        !self.runs.iter().any(|run| run.stopped_early)
    }

    /// Whether no run could be judged, so that the scores say nothing of the specs.
    pub fn is_incomplete(&self) -> bool {
        self.counted_runs().all(|run| run.incomplete)
    }

    /// Whether the scores were measured through a binding.
    pub fn is_bound(&self) -> bool {
        self.counted_runs().any(|run| run.bound)
    }
}

/// One spec, with its scores.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// The `n` of `run_<n>`.
    pub number: u32,
    pub original: Marks,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repair: Option<Repair>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tokens: Option<Tokens>,
    /// In US dollars. Like the tokens, it counts every attempt, failed ones too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost_usd: Option<f64>,
    /// The requests that were sent for it, repeated ones too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub calls: Option<u32>,
    /// The provider's own name for the model that answered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answered_by: Option<String>,
    /// Whose failure it is, if it has no spec. The reasons of its marks say what happened.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failed_by: Option<Party>,
    /// It was perfect, and for that reason its cell got no more runs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stopped_early: bool,
    /// An agent wrote it that could reach nothing but its own folder.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub confined: bool,
    /// On a fork, each patch's id with the verdict on the spec as written.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub patches: Vec<(String, PatchVerdict)>,
    /// The tool failed, or could not read the run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub incomplete: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bound: bool,
}

impl Run {
    /// Whether an agent that could have looked up the reference had a hand in its marks, given the
    /// kind of its entry.
    pub fn is_unconfined(&self, kind: Kind, variant: Variant) -> bool {
        let by_repair = self.repair.as_ref().is_some_and(|repair| repair.unconfined);
        (kind == Kind::Agent && !self.confined) || (variant == Variant::Repaired && by_repair)
    }

    /// The run of a spec that has this report, and no repair.
    pub fn scored(number: u32, report: &Report) -> Self {
        let verdict = |it: &PatchReport| (it.patch.id.clone(), it.verdict);
        Self {
            number,
            original: Marks::from(report),
            incomplete: report.is_incomplete(),
            bound: report.bound,
            patches: report.patches.iter().map(verdict).collect(),
            ..Self::default()
        }
    }

    /// Whether a repair changed its spec. One that found nothing to mend, or no way to, did not.
    pub fn is_repaired(&self) -> bool {
        let changes =
            |repair: &Repair| repair.edits > 0 || repair.marks.scores != self.original.scores;
        self.repair.as_ref().is_some_and(changes)
    }

    /// How many of a fork's patches got this verdict.
    pub fn patches_with(&self, verdict: PatchVerdict) -> usize {
        self.patches.iter().filter(|it| it.1 == verdict).count()
    }

    /// Its marks in a view. A run without a repair has the same in both.
    pub fn marks(&self, variant: Variant) -> &Marks {
        match (variant, &self.repair) {
            (Variant::Repaired, Some(repair)) => &repair.marks,
            _ => &self.original,
        }
    }
}

/// Who is the cause that a run has no spec.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Party {
    /// It refused, or thought until its limit. The run counts as 0.
    Model,
    /// No whole answer came, which says nothing of the model. The run is incomplete.
    Provider,
}

/// Four scores, and the reason for each that is missing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    pub scores: Scores,
    #[serde(default, skip_serializing_if = "has_no_reasons")]
    pub reasons: [Option<String>; 4],
}

fn has_no_reasons(reasons: &[Option<String>; 4]) -> bool {
    reasons.iter().all(Option::is_none)
}

impl Marks {
    /// These marks with the P3 and P4 of a repair. A repair never earns P1 or P2.
    pub fn repaired_by(&self, mut repair: Self) -> Self {
        repair.scores.0[..2].copy_from_slice(&self.scores.0[..2]);
        repair.reasons[..2].clone_from_slice(&self.reasons[..2]);
        repair
    }
}

impl From<&Report> for Marks {
    fn from(report: &Report) -> Self {
        let (scores, outcomes) = (report.scores(), report.outcomes());
        let reason = |phase: usize| outcomes[phase].reason.clone();
        Self {
            scores: Scores(scores),
            reasons: std::array::from_fn(|i| reason(i).filter(|_| scores[i].is_none())),
        }
    }
}

/// What a run scores once its spec has been repaired.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Repair {
    /// The original's P1 and P2, with the repair's P3 and P4.
    pub marks: Marks,
    pub status: RepairStatus,
    pub edits: u32,
    /// An agent made it that could reach more than its own folder.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unconfined: bool,
}

/// How much a repair changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RepairStatus {
    /// The spec needed none.
    #[default]
    None,
    Minor,
    Moderate,
    Heavy,
    /// It needed one, and no edit helped.
    Unrepairable,
}

impl RepairStatus {
    pub const ALL: [Self; 5] = [
        Self::None,
        Self::Minor,
        Self::Moderate,
        Self::Heavy,
        Self::Unrepairable,
    ];

    pub fn after(edits: usize) -> Self {
        match edits {
            0 => Self::None,
            1..=3 => Self::Minor,
            4..=10 => Self::Moderate,
            _ => Self::Heavy,
        }
    }

    /// Whether the spec was changed.
    pub fn is_edited(self) -> bool {
        !matches!(self, Self::None | Self::Unrepairable)
    }

    /// The name in files.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Minor => "minor",
            Self::Moderate => "moderate",
            Self::Heavy => "heavy",
            Self::Unrepairable => "unrepairable",
        }
    }
}

impl std::fmt::Display for RepairStatus {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.as_str())
    }
}

/// What it took to generate a spec.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Tokens {
    pub input: u64,
    pub output: u64,
}
