//! Values as a task keeps them: apart from any spec and thread, and with equal parts stored once.
//! Consecutive states differ in little, so a trace takes far less memory than its text.

use std::sync::Arc;

use rustc_hash::FxHashMap;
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

/// The values stored so far, and all their parts.
#[derive(Default)]
pub struct Pool(FxHashMap<Value, Stored>);

impl Pool {
    pub fn all(&mut self, values: &[Value]) -> Vec<Stored> {
        values.iter().map(|value| self.store(value)).collect()
    }

    /// Two values are stored alike only if their [`Symbols`] put their parts in the same order.
    pub fn store(&mut self, value: &Value) -> Stored {
        if let Some(stored) = self.0.get(value) {
            return stored.clone();
        }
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
        let stored = Stored(Arc::new(shape));
        self.0.insert(value.clone(), stored.clone());
        stored
    }
}

/// Makes values for one spec. A part that is stored once is made once, and then shared.
pub struct Decoder {
    symbols: Symbols,
    /// By the address of what was stored, which is held so that no other value gets it.
    made: FxHashMap<*const Shape, (Stored, Value)>,
}

impl Decoder {
    pub fn new(symbols: &Symbols) -> Self {
        Self {
            symbols: symbols.clone(),
            made: FxHashMap::default(),
        }
    }

    pub fn all<C: FromIterator<Value>>(&mut self, stored: &[Stored]) -> C {
        stored.iter().map(|it| self.value(it)).collect()
    }

    fn value(&mut self, stored: &Stored) -> Value {
        let address = Arc::as_ptr(&stored.0);
        if let Some((_, value)) = self.made.get(&address) {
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
        self.made.insert(address, (stored.clone(), value.clone()));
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
