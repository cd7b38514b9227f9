//! A coding agent's command line, standing in for a model.

mod account;
mod dialect;
mod process;
mod sandbox;
mod session;

pub(super) use dialect::Dialect;
pub(super) use session::{Agent, BUDGET_USD};
