//! The limits of a search, and which kind it is.

use super::Simulation;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Threads are started only if this is more than 1. It changes no result.
    pub workers: usize,
    /// The search ends as `Bounded` if there are more distinct states than this.
    pub max_states: u64,
    /// The budget of each evaluation: of the initial states, one state's successors or its checks.
    pub max_steps: u64,
    /// Random walks, in place of the exhaustive search.
    pub simulation: Option<Simulation>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            workers: 1,
            max_states: 50_000_000,
            max_steps: 1_000_000_000,
            simulation: None,
        }
    }
}
