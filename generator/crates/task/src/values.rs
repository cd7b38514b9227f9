//! Values as a task keeps them: apart from any spec and thread, and with equal parts stored once.
//! Consecutive states differ in little, so a trace takes far less memory than its text.

use std::borrow::Borrow;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value as Json;
use tla_check::{Symbols, Value};

/// A recorded value in normal form: two are equal however each was spelled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stored(Arc<Shape>);

#[derive(Debug, PartialEq, Eq, Hash)]
enum Shape {
    Bool(bool),
    Int(i32),
    Text(Box<str>),
    Set(Box<[Stored]>),
    Function(Box<[(Stored, Stored)]>),
}

impl Borrow<Shape> for Stored {
    fn borrow(&self) -> &Shape {
        &self.0
    }
}

/// The values stored so far, and all their parts.
#[derive(Default)]
pub(crate) struct Pool(FxHashSet<Stored>);

impl Pool {
    /// `value` must have been read from ITF with [`Symbols::new`], which fixes the order of its parts.
    pub(crate) fn store(&mut self, value: &Value) -> Stored {
        let shape = if let Some(elements) = value.as_set() {
            Shape::Set(elements.iter().map(|element| self.store(element)).collect())
        } else if let Some(entries) = value.entries() {
            let pairs = entries
                .iter()
                .map(|(key, to)| (self.store(key), self.store(to)));
            Shape::Function(pairs.collect())
        } else if let Some(text) = value.as_str() {
            Shape::Text(text.into())
        } else if let Some(number) = value.as_int() {
            Shape::Int(number)
        } else {
            Shape::Bool(value.as_bool().expect("ITF has no other values"))
        };
        self.0.get(&shape).cloned().unwrap_or_else(|| {
            let stored = Stored(Arc::new(shape));
            self.0.insert(stored.clone());
            stored
        })
    }
}

/// Makes values for one spec. A part that is stored once is made once, and then shared.
pub(crate) struct Decoder<'a> {
    symbols: &'a Symbols,
    made: FxHashMap<*const Shape, Value>,
}

impl<'a> Decoder<'a> {
    pub(crate) fn new(symbols: &'a Symbols) -> Self {
        Self {
            symbols,
            made: FxHashMap::default(),
        }
    }

    pub(crate) fn value(&mut self, stored: &'a Stored) -> Value {
        let address = Arc::as_ptr(&stored.0);
        if let Some(value) = self.made.get(&address) {
            return value.clone();
        }
        let value = match &*stored.0 {
            Shape::Bool(truth) => Value::from(*truth),
            Shape::Int(number) => Value::from(*number),
            Shape::Text(text) => self.symbols.string(text),
            Shape::Set(elements) => Value::set(elements.iter().map(|element| self.value(element))),
            Shape::Function(pairs) => Value::function(
                pairs
                    .iter()
                    .map(|(key, to)| (self.value(key), self.value(to))),
            ),
        };
        self.made.insert(address, value.clone());
        value
    }
}

/// A value that a task keeps: a recorded one, or a constant's, which is ITF JSON.
pub trait Decode {
    fn decode(&self, symbols: &Symbols) -> Value;
}

impl Decode for Stored {
    fn decode(&self, symbols: &Symbols) -> Value {
        Decoder::new(symbols).value(self)
    }
}

impl Decode for Json {
    fn decode(&self, symbols: &Symbols) -> Value {
        Value::from_itf(self, symbols).expect("checked when the task was loaded")
    }
}

/// The values, with their strings taken from `symbols`.
pub fn decode<C: FromIterator<Value>>(values: &[impl Decode], symbols: &Symbols) -> C {
    values.iter().map(|value| value.decode(symbols)).collect()
}

/// Whether two lists of ITF values are equal, however each is spelled.
pub fn same_values(left: &[Json], right: &[Json]) -> bool {
    let symbols = Symbols::new();
    left == right || decode::<Vec<Value>>(left, &symbols) == decode::<Vec<Value>>(right, &symbols)
}
