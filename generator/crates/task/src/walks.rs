//! Where the reference has walked, and what it does there: all that a spec is compared with. It
//! depends on the task alone, so a task keeps it once it has been computed.

use serde_json::Value as Json;

use crate::values::Stored;
pub use crate::values::{Decoder, Pool};

#[derive(Debug, Default)]
pub struct Walks {
    pub trees: Vec<Tree>,
    /// The first thing that kept the reference from being run somewhere.
    pub problem: Option<String>,
}

/// The walks under one choice of constants. They share their beginnings.
#[derive(Debug)]
pub struct Tree {
    pub constants: Vec<Json>,
    /// Each comes after the one from which it is reached.
    pub stops: Vec<Stop>,
}

/// A state on a walk.
#[derive(Debug)]
pub struct Stop {
    pub observation: Vec<Stored>,
    pub arrival: Arrival<Stored>,
    /// The actions that are compared here, each with all its calls.
    pub compared: Vec<(usize, Vec<ReferenceCall>)>,
}

/// How a walk gets to a state.
#[derive(Clone, Debug)]
pub enum Arrival<V> {
    Init,
    /// The positions of a trace, and of a state in it.
    Recorded {
        trace: usize,
        state: usize,
    },
    Step {
        from: usize,
        action: usize,
        args: Vec<V>,
    },
}

/// One choice of arguments, and the observations that the reference reaches with it.
#[derive(Debug)]
pub struct ReferenceCall {
    pub args: Vec<Stored>,
    pub successors: Vec<Vec<Stored>>,
}
