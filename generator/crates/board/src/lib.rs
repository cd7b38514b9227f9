//! Results, weights, ranks and tables.

mod bootstrap;
mod channel;
mod diff;
mod evidence;
mod export;
mod extremes;
mod families;
mod method;
mod model;
mod paired;
mod patch;
mod provenance;
mod ranking;
mod report;
mod scored;
mod sequence;
mod sort;
mod statistics;
mod system;
mod value;
mod weights;

pub use bootstrap::{Interval, RankRange, Uncertainty};
pub use channel::Channel;
pub use diff::{Leaf, LeafKind, diff_states};
pub use evidence::{Location, Named};
pub use export::{Format, inert_text};
pub use method::Method;
pub use model::{
    Board, BoardId, Cell, Entry, Kind, Marks, Party, Pick, Repair, RepairStatus, Run, System,
    Tokens, Variant,
};
pub use paired::{Difference, Gap, Neighbours};
pub use patch::{DecidingWindow, PatchCard, PatchReport, PatchVerdict, SourceChange};
pub use provenance::Provenance;
pub use ranking::{Group, Ranking, Row, View};
pub use report::{
    ActionReport, Basis, Behaviour, Cause, ConformanceReport, Coverage, DefinitionReport, Finding,
    InvariantsReport, Outcome, Problem, ProblemKind, PropertyKind, PropertyReport, Report,
    RuntimeReport, Skipped, Step, SyntaxReport, Transition, Verdict,
};
pub use scored::{ScoredSpec, Story};
pub use sequence::{ChartRules, Message, SequenceChart};
pub use sort::Column;
pub use statistics::RunStatistics;
pub use system::{ActionCard, ForbiddenCard, PropertyCard, SystemCard, Term};
pub use value::to_tla;
pub use weights::{PHASES, Scores, Weights, WeightsError};
