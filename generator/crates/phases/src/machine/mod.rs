//! The one machine that P3 and P4 judge: the contract's actions as the spec defines them, plus the
//! silent steps of its `Next`, under one choice of the task's constants. A [`Vocabulary`] says
//! where the spec has them: under the contract's own names, or wherever a binding points.

mod direct;
mod halt;
mod next;
mod start;
mod steps;
mod store;
mod subject;
mod vocabulary;

pub(crate) use self::direct::{Direct, calls_any};
pub(crate) use self::halt::Halt;
pub(crate) use self::start::Machines;
pub(crate) use self::steps::{Machine, stop_if, weight};
pub(crate) use self::store::{Limit, State, States, Store};
pub use self::subject::Subject;
pub(crate) use self::vocabulary::{Actions, Vocabulary};
