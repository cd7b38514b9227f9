//! Results, weights, ranks and tables.

mod diff;
mod model;
mod ranking;
mod report;
mod system;
mod value;
mod weights;

pub use diff::{Leaf, diff_states};
pub use model::{
    Board, BoardId, Cell, Entry, Kind, Marks, Pick, Repair, Run, System, Tokens, Variant,
};
pub use ranking::{Group, Ranking, Row, View};
pub use report::{
    ActionReport, Behaviour, Cause, ConformanceReport, Coverage, DefinitionReport, Finding,
    InvariantsReport, Location, Named, Outcome, Problem, PropertyKind, PropertyReport, Report,
    RuntimeReport, Step, SyntaxReport, Transition, Verdict,
};
pub use system::{ActionCard, PropertyCard, SystemCard, Term};
pub use value::to_tla;
pub use weights::{PHASES, Scores, Weights, WeightsError};
