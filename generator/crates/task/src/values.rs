//! Values as a task keeps them, apart from any spec.

use serde_json::Value as Json;
use tla_check::{Symbols, Value};

/// The values of ITF JSON that a trace or the evaluator has produced.
pub fn decode<C: FromIterator<Value>>(values: &[Json], symbols: &Symbols) -> C {
    let decode = |json| Value::from_itf(json, symbols).expect("checked when the task was loaded");
    values.iter().map(decode).collect()
}

/// Whether two lists of ITF values are equal, however each is spelled.
pub fn same_values(left: &[Json], right: &[Json]) -> bool {
    let symbols = Symbols::new();
    decode::<Vec<Value>>(left, &symbols) == decode::<Vec<Value>>(right, &symbols)
}
