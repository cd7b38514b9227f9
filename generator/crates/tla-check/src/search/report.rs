//! What a worker tells the search. It holds no value, and so can cross between threads.

use super::outcome::Verdict;

/// What came of a chunk, in the order in which it was found.
#[derive(Default)]
pub(super) struct Report {
    pub(super) events: Vec<Event>,
    /// The new states, one after another.
    pub(super) bytes: Vec<u8>,
    /// The letters of the steps, one after another.
    pub(super) letters: Vec<u64>,
}

pub(super) enum Event {
    /// A successor that may be new, and the length of its bytes.
    State { fingerprint: u64, length: usize },
    /// A fault of the state just before. It counts only if that state proves to be new.
    Violation(Box<Verdict>),
    /// What the spec printed.
    Printed(Box<[String]>),
    /// What the checks of the state just before printed. It too counts only if that is new.
    PrintedIfNew(Box<[String]>),
    /// A step, for the graph of a temporal property, to the state with this number.
    Step(u32),
    /// The same, to a state that has no number yet but this fingerprint.
    StepToNew(u64),
    /// A fault that ends the search, and the successor in which it shows, if any.
    Stop(Box<(Verdict, Option<Vec<u8>>)>),
    /// The spec has asked for the search to end.
    Exit,
    /// The end of one queued state's successors, with the length of its own bytes.
    Expanded { generated: u64, length: usize },
}

impl Event {
    pub(super) fn fingerprint(&self) -> Option<u64> {
        match *self {
            Event::State { fingerprint, .. } => Some(fingerprint),
            _ => None,
        }
    }
}
