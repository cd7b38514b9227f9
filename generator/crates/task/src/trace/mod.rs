//! A recording of the real system: its states, and the calls that it took or refused in them.

mod read;
mod upstream;

use std::rc::Rc;

use serde_json::Value as Json;
use tla_check::{Symbols, Value};

pub(crate) use self::upstream::window_needs;
use crate::values::Decoder;
pub use crate::values::{Decode, Stored, decode};

/// One run of the real system. Values are in the contract's order.
#[derive(Clone, Debug)]
pub struct Trace {
    /// The path inside the task's folder.
    pub file: String,
    /// As ITF JSON.
    pub constants: Vec<Json>,
    /// The initial state, then the state after each window.
    pub states: Vec<Recorded>,
}

/// A recorded state, with the call that led to it and those that were refused in it.
#[derive(Clone, Debug)]
pub struct Recorded {
    pub line: u32,
    pub call: Option<Call>,
    pub values: Vec<Stored>,
    pub refused: Vec<Call>,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub line: u32,
    /// The action's position in the contract.
    pub action: usize,
    pub args: Vec<Stored>,
}

impl Trace {
    /// The file's name without its folder.
    pub fn name(&self) -> &str {
        self.file.rsplit('/').next().unwrap_or(&self.file)
    }

    /// Each window: the state before, the call and the state after.
    pub fn windows(&self) -> impl Iterator<Item = (&Recorded, &Call, &Recorded)> {
        let pairs = self.states.iter().zip(&self.states[1..]);
        pairs.filter_map(|(pre, post)| Some((pre, post.call.as_ref()?, post)))
    }

    /// Each state with its values. These share what they have in common, which those that
    /// [`decode`] makes one by one do not.
    pub fn observations<'t: 's, 's>(
        &'t self,
        symbols: &'s Symbols,
    ) -> impl Iterator<Item = (&'t Recorded, Rc<[Value]>)> + 's {
        let mut decoder = Decoder::new(symbols);
        (self.states.iter()).map(move |state| (state, decoder.all(&state.values)))
    }
}

/// Whether a path is that of a trace in this folder.
pub(crate) fn is_trace(file: &str, folder: &str) -> bool {
    file.starts_with(folder) && (file.ends_with(".ndjson") || file.ends_with(".jsonl"))
}
