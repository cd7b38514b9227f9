//! Temporal properties: from formulas to a search for a fair behaviour that violates them.

mod components;
mod graph;

pub use graph::{FairGraph, Fairness, Lasso};
