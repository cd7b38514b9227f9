//! Model checking: everything that a configuration asks for, as TLC would check it.

mod breadth_first;
mod claims;
mod expand;
mod identity;
mod options;
mod outcome;
mod parent;
mod plan;
mod possible;
mod reads;
mod relation;
mod replay;
mod report;
mod run;
mod seen;
mod simulate;
mod steps;
mod store;
mod workers;

pub use options::Options;
pub use outcome::{Claim, Outcome, Statistics, Step, Trace, Verdict};
pub use run::check;
pub use simulate::Simulation;
