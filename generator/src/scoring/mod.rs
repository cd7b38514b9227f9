//! Scores stored runs and single specs: the cache, the engines and the threads.

mod cache;
mod cell;
pub(crate) mod check;
pub(crate) mod child;
mod entries;
mod evaluation;
pub(crate) mod java;
pub(crate) mod proof;
pub(crate) mod recordings;
mod run_scorer;
mod scored;
mod systems;
pub(crate) mod threads;

pub(crate) use evaluation::{CellEvidence, Evaluation, Evaluator, Measured, OWN_BOARDS};
pub(crate) use run_scorer::RunScorer;
pub(crate) use scored::ScoredCell;
