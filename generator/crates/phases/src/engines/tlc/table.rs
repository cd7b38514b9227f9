//! Writes P3's questions as TLA+ data, with nothing in it twice.

use indexmap::IndexSet;
use task::text::tuple;
use tla_check::Value;

use super::parts::Parts;
use crate::conformance::{Demand, Question};
use crate::machine::State;

/// The modes of a row: the step is a call, a step of `Next`, or a call that is held to a rule.
const BY_CALL: usize = 0;
pub(super) const BY_NEXT: usize = 1;
pub(super) const FIRST_RULE: usize = 2;

/// A row is `<<from, args, listed, mode>>`. Its first and third are positions in `States`, and a
/// state is positions in `Values`. All count from 1.
#[derive(Default)]
pub(super) struct Table {
    rows: IndexSet<String>,
    states: IndexSet<String>,
    values: IndexSet<Value>,
    parts: Parts,
}

impl Table {
    /// The position of the row that tries the question's step, and compares it with `listed`.
    pub(super) fn row(&mut self, question: &Question, listed: &[State]) -> usize {
        let from = tuple(question.from.iter().map(|it| self.state(it)));
        let args = tuple(question.args.iter().map(|it| self.parts.text(it)));
        let listed = tuple(listed.iter().map(|it| self.state(it)));
        let mode = match question.demand {
            Demand::NextTakes(_) => BY_NEXT,
            Demand::Obeys(rule) => FIRST_RULE + rule,
            _ => BY_CALL,
        };
        let row = format!("<<{from}, {args}, {listed}, {mode}>>");
        self.rows.insert_full(row).0 + 1
    }

    /// Defines `Rows`, `States` and `Values`.
    pub(super) fn definitions(mut self) -> String {
        let values: Vec<_> = self.values.iter().map(|it| self.parts.text(it)).collect();
        format!(
            "{}Rows == {}\nStates == {}\nValues == {}\n",
            self.parts.definitions(),
            lines(self.rows),
            lines(self.states),
            lines(values)
        )
    }

    fn state(&mut self, state: &State) -> usize {
        let positions = state
            .iter()
            .map(|value| self.values.insert_full(value.clone()).0 + 1);
        self.states.insert_full(tuple(positions)).0 + 1
    }
}

fn lines(items: impl IntoIterator<Item = String>) -> String {
    tuple(items.into_iter().map(|item| format!("\n{item}")))
}
