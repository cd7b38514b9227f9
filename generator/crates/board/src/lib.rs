//! Results, weights, ranks and tables.

mod report;
mod system;

pub use report::{
    ActionReport, Behaviour, Cause, ConformanceReport, Coverage, DefinitionReport, Finding,
    InvariantsReport, Location, Named, Outcome, Problem, PropertyKind, PropertyReport, Report,
    RuntimeReport, Step, SyntaxReport, Transition, Verdict,
};
pub use system::{ActionCard, PropertyCard, SystemCard, Term};
