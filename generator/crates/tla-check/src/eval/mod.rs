//! The evaluator. A machine reads one state and builds the next, within a budget of steps.
//! Its methods are spread over these modules by the kind of expression that they handle.

mod actions;
mod arithmetic;
mod binders;
mod closure;
mod collections;
mod conjuncts;
mod elements;
mod env;
mod expressions;
mod forms;
mod functions;
mod graphs;
mod machine;
mod membership;
mod memory;
mod next;
mod operands;
mod parts;
mod peek;
mod points;
mod question;
mod registers;
mod room;
mod runtime;
mod scopes;
mod sequences;
mod sets;
mod sieve;
mod specialize;
mod symbolic;
mod tools;
mod watched;

pub(crate) use actions::Sink;
pub(crate) use closure::{Closure, Scopes};
pub(crate) use env::{Cache, Env, Slot};
use machine::Goal;
pub(crate) use machine::Machine;
use parts::{Parts, check_count};
pub(crate) use runtime::{Counts, Runtime};
pub(crate) use specialize::Specializer;
