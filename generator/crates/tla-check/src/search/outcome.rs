//! What a check finds: a verdict, the behaviour that shows it, and the size of the search.

use serde_json::{Map, Value as Json, json};
use tla_syntax::Span;

use crate::error::Error;
use crate::limits::MAX_PRINTED_LINES;
use crate::value::Value;

#[derive(Clone, Debug)]
pub struct Outcome {
    pub verdict: Verdict,
    /// Empty unless the verdict is a fault that shows in some state.
    pub trace: Trace,
    pub statistics: Statistics,
    /// The first lines that `Print` and `PrintT` wrote.
    pub printed: Vec<String>,
    pub warnings: Vec<Error>,
}

#[derive(Clone, Debug)]
pub enum Verdict {
    /// Every reachable state was searched, and nothing is wrong.
    Ok,
    /// Nothing is wrong in the part that was searched.
    Bounded,
    /// An `ASSUME` or a `POSTCONDITION` is false or cannot be evaluated, or a `_POSSIBLE` never holds.
    Assumption(Error),
    Invariant(Claim),
    Deadlock,
    /// A temporal or action property is violated.
    Liveness(Claim),
    /// A fault of the spec or its configuration stopped the check.
    Error(Error),
    /// A gap of this engine stopped the check. That says nothing about the spec.
    Undecided(Error),
}

/// An invariant or a property of the configuration.
#[derive(Clone, Debug)]
pub struct Claim {
    pub name: String,
    /// The part of it that is violated.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// A simulation does not tell states apart, and leaves this at 0.
    pub distinct_states: u64,
    pub generated_states: u64,
    pub queued_states: u64,
    /// The number of states in the longest behaviour followed.
    pub depth: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub variables: Vec<String>,
    pub steps: Vec<Step>,
    /// The step to which the last one leads back. If that is the last itself, it stutters.
    pub loops_to: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// The action that leads to the state; absent for the initial one.
    pub action: Option<String>,
    pub state: Vec<Value>,
}

/// Adds lines to the output of `Print`, as far as there is room.
pub(super) fn keep_printed(printed: &mut Vec<String>, lines: impl IntoIterator<Item = String>) {
    let room = MAX_PRINTED_LINES.saturating_sub(printed.len());
    printed.extend(lines.into_iter().take(room));
}

impl From<Error> for Verdict {
    fn from(error: Error) -> Verdict {
        if error.kind().is_spec_fault() {
            return Verdict::Error(error);
        }
        Verdict::Undecided(error)
    }
}

impl Statistics {
    /// The chance that two states shared a fingerprint, by TLC's optimistic estimate.
    pub fn collision_probability(&self) -> f64 {
        let repeats = self.generated_states.saturating_sub(self.distinct_states);
        self.distinct_states as f64 * repeats as f64 / 2f64.powi(64)
    }
}

impl Trace {
    /// The trace in the Informal Trace Format.
    pub fn to_itf(&self) -> Json {
        let state = |(index, step): (usize, &Step)| {
            let mut meta = json!({ "index": index });
            if let Some(action) = &step.action {
                meta["action"] = json!(action);
            }
            let values = self
                .variables
                .iter()
                .cloned()
                .zip(step.state.iter().map(Value::to_itf));
            Json::Object(Map::from_iter(
                [("#meta".to_owned(), meta)].into_iter().chain(values),
            ))
        };
        let mut itf = json!({
            "#meta": { "format": "ITF" },
            "vars": self.variables,
            "states": self.steps.iter().enumerate().map(state).collect::<Json>(),
        });
        if let Some(index) = self.loops_to {
            itf["loop"] = json!(index);
        }
        itf
    }
}
