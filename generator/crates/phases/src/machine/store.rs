//! Holds the states that a check keeps, within a limit on their memory, and says which hidden
//! variable is to blame when there are too many.

use rustc_hash::FxHashSet;
use tla_check::{Interner, Value};

use super::Halt;
use crate::limits::{CANDIDATES, HIDDEN_FACTOR, HIDDEN_FREE_STEPS, HIDDEN_STEPS};

/// The values of all the spec's variables, or of the observed ones in the contract's order. Through
/// a binding, a state of the spec is followed by its observation.
pub(crate) type State = std::rc::Rc<[Value]>;
/// Distinct states, in the order in which they were found.
pub(crate) type States = indexmap::IndexSet<State, rustc_hash::FxBuildHasher>;

/// What is counted for a state besides its values, and for each value.
const STATE_BYTES: u64 = 128;
const VALUE_BYTES: u64 = 16;
/// How many states are looked at to find the variable that grows.
const SAMPLE: usize = 5_000;

pub(crate) struct Store {
    values: Interner,
    other_bytes: u64,
    limit: u64,
}

impl Store {
    pub(crate) fn new(limit: u64) -> Self {
        Self {
            values: Interner::default(),
            other_bytes: 0,
            limit,
        }
    }

    /// A state that shares its parts with those kept before.
    pub(crate) fn keep(&mut self, state: &[Value]) -> State {
        state.iter().map(|value| self.values.keep(value)).collect()
    }

    /// Counts states that are held from now on.
    pub(crate) fn hold<'a>(&mut self, states: impl IntoIterator<Item = &'a State>) {
        let bytes = |state: &State| STATE_BYTES + VALUE_BYTES * state.len() as u64;
        self.add(states.into_iter().map(bytes).sum());
    }

    pub(crate) fn add(&mut self, bytes: u64) {
        self.other_bytes += bytes;
    }

    pub(crate) fn is_full(&self) -> bool {
        self.values.bytes() + self.other_bytes > self.limit
    }

    pub(crate) fn limit(&self) -> Limit {
        Limit::Bytes(self.limit)
    }
}

/// A limit on hidden state.
#[derive(Clone, Copy)]
pub(crate) enum Limit {
    Candidates,
    Average,
    Steps,
    Bytes(u64),
}

impl Limit {
    /// The limit that so many states, for so many observations and at this cost, are past.
    pub(crate) fn on_cost(states: usize, observations: usize, spent: u64) -> Option<Self> {
        let charged = spent.checked_sub(HIDDEN_FREE_STEPS)?;
        if states > HIDDEN_FACTOR * observations {
            return Some(Self::Average);
        }
        (charged > HIDDEN_STEPS * observations as u64).then_some(Self::Steps)
    }

    /// The halt at this limit. It names the one of the `hidden` variables, each given with its
    /// position, that accounts for most of `states`.
    pub(super) fn halt<'a>(
        self,
        hidden: &[(usize, &str)],
        states: impl IntoIterator<Item = &'a State>,
    ) -> Halt {
        let limit = match self {
            Self::Candidates => format!("{CANDIDATES} states for one observation"),
            Self::Average => format!("{HIDDEN_FACTOR} states for each observation on average"),
            Self::Steps => format!("{HIDDEN_STEPS} evaluation steps for each observation"),
            Self::Bytes(bytes) => format!("{} MB of states", bytes / 1_000_000),
        };
        let states: Vec<_> = states.into_iter().take(SAMPLE).collect();
        let share = |&&(at, _): &&(usize, &str)| {
            let distinct: FxHashSet<_> = states.iter().map(|state| &state[at]).collect();
            match self {
                Self::Bytes(_) | Self::Steps => {
                    distinct.iter().map(|it| u64::from(it.weight())).sum()
                }
                _ => distinct.len() as u64,
            }
        };
        match hidden.iter().rev().max_by_key(share) {
            Some((_, name)) => Halt::Hidden(format!(
                "hidden state too large: `{name}` grows past the limit of {limit}"
            )),
            None => Halt::NotRun(format!("the spec's states grow past the limit of {limit}")),
        }
    }
}
