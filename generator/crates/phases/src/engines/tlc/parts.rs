//! Writes many values that have parts in common. SANY takes seconds to read a megabyte, and the
//! states of a system with messages repeat the same few thousand of them.

use indexmap::IndexSet;
use tla_check::Value;

/// A value of fewer parts than this is as short as a name.
const NAMED_FROM: u32 = 4;

/// The values that have a name, each after its own parts.
#[derive(Default)]
pub(super) struct Parts(IndexSet<Value>);

impl Parts {
    /// An expression for the value, in a module that starts with [`Self::definitions`].
    pub(super) fn text(&mut self, value: &Value) -> String {
        self.add(value);
        self.name(value)
    }

    pub(super) fn definitions(&self) -> String {
        let definitions = self.0.iter().map(|value| {
            let body = value.with_parts(&|part| self.name(part));
            format!("LOCAL {} == {body}\n", self.name(value))
        });
        definitions.collect()
    }

    fn add(&mut self, value: &Value) {
        if value.weight() < NAMED_FROM || self.0.contains(value) {
            return;
        }
        let entries = value.entries().unwrap_or_default();
        let in_entries = entries.iter().flat_map(|(key, value)| [key, value]);
        for part in value.as_set().into_iter().flatten().chain(in_entries) {
            self.add(part);
        }
        self.0.insert(value.clone());
    }

    fn name(&self, value: &Value) -> String {
        let position = self.0.get_index_of(value);
        position.map_or_else(|| value.to_string(), |at| format!("Run_{at}"))
    }
}

#[cfg(test)]
mod tests {
    use tla_check::Symbols;

    use super::*;

    #[test]
    fn a_part_that_two_values_share_is_written_once_and_before_both() {
        let symbols = Symbols::new();
        let message = |kind| symbols.record(["a", "b", "c"].map(|it| (it, symbols.string(kind))));
        let mut parts = Parts::default();
        let both = Value::sequence([message("ask"), message("tell")]);
        assert_eq!(parts.text(&both), "Run_2");
        assert_eq!(parts.text(&Value::set([message("ask")])), "Run_3");
        assert_eq!(parts.text(&symbols.string("ask")), "\"ask\"");
        assert_eq!(
            parts.definitions(),
            r#"LOCAL Run_0 == [a |-> "ask", b |-> "ask", c |-> "ask"]
LOCAL Run_1 == [a |-> "tell", b |-> "tell", c |-> "tell"]
LOCAL Run_2 == <<Run_0, Run_1>>
LOCAL Run_3 == {Run_0}
"#
        );
    }
}
