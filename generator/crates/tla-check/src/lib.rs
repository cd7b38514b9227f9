//! Evaluates and model-checks TLA+ specifications with TLC's semantics.
//! It touches no file, clock or global state. Values and models stay on the thread that made them.

mod compile;
mod error;
mod eval;
mod evaluator;
mod limits;
mod liveness;
mod model;
mod random;
mod search;
mod split;
mod stack;
mod value;

pub use compile::{Fairness, Operator, Point, Role, Sighting, Watch, Watcher};

pub use error::{Error, ErrorKind};
pub use evaluator::Evaluator;
pub use limits::STACK_SIZE;
pub use liveness::{FairGraph, Lasso};
pub use model::Model;
pub use random::Random;
pub use search::{Claim, Options, Outcome, Simulation, Statistics, Step, Trace, Verdict, check};
pub use split::Action;
pub use stack::set_stack_switch;
pub use value::{Interner, ItfError, Symbols, Value};
