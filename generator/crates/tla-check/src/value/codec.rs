//! States as bytes, in which form they wait in the queue and cross between threads.
//! The bytes never leave the process, and both ends rank their strings alike.

use std::hash::Hasher;
use std::rc::Rc;

use rustc_hash::FxHasher;

use super::{Items, Name, Repr, Symbols, Value};

const FALSE: u8 = 0;
const TRUE: u8 = 1;
const INT: u8 = 2;
const STRING: u8 = 3;
const MODEL: u8 = 4;
const SET: u8 = 5;
const SEQUENCE: u8 = 6;
const MAP: u8 = 7;
/// This tag and those above it are the integers from 0.
const SMALL_INT: u8 = 8;
/// In place of a length: the length follows the content's tag in four more bytes.
const LONG: u8 = u8::MAX;

const CACHE_SLOTS: usize = 1 << 14;
/// Longer encodings are not cached, which bounds the memory of the cache.
const CACHED_BYTES: usize = 512;

pub(crate) fn encode(value: &Value, out: &mut Vec<u8>) {
    match &value.0 {
        Repr::Unset | Repr::Bool(false) => out.push(FALSE),
        Repr::Bool(true) => out.push(TRUE),
        Repr::Int(number @ 0..200) => out.push(SMALL_INT + *number as u8),
        Repr::Int(number) => {
            out.push(INT);
            out.extend(number.to_le_bytes());
        }
        Repr::String(name) => encode_name(STRING, name, out),
        Repr::Model(name) => encode_name(MODEL, name, out),
        Repr::Set(items) => encode_items(SET, items, out),
        Repr::Sequence(items) => encode_items(SEQUENCE, items, out),
        Repr::Map(items) => encode_items(MAP, items, out),
    }
}

#[inline]
fn encode_name(tag: u8, name: &Name, out: &mut Vec<u8>) {
    match name.rank().and_then(|rank| u16::try_from(rank + 1).ok()) {
        Some(number) => out.extend([tag, number as u8, (number >> 8) as u8]),
        None => {
            out.extend([tag, 0, 0]);
            out.extend((name.text().len() as u32).to_le_bytes());
            out.extend(name.text().as_bytes());
        }
    }
}

/// The length in bytes comes first, so that a cached collection can be skipped unread.
fn encode_items(tag: u8, items: &Items, out: &mut Vec<u8>) {
    out.extend([tag, LONG]);
    let start = out.len();
    if let Some(domain) = &items.domain {
        encode_items(SET, domain, out);
    }
    for value in &items.values {
        encode(value, out);
    }
    let length = out.len() - start;
    if length < usize::from(LONG) {
        out[start - 1] = length as u8;
    } else {
        out.extend([0; 4]);
        out.copy_within(start..start + length, start + 4);
        out[start..start + 4].copy_from_slice(&(length as u32).to_le_bytes());
    }
}

/// Reads values back. Neighbours in the queue have most parts in common, so it keeps recent
/// collections and shares them instead of building them again.
pub(crate) struct Decoder {
    symbols: Symbols,
    ranked: Vec<Name>,
    cache: Vec<(Vec<u8>, Value)>,
    parts: Vec<Value>,
}

impl Decoder {
    pub(crate) fn new(symbols: &Symbols) -> Decoder {
        Decoder {
            symbols: symbols.clone(),
            ranked: symbols.ranked(),
            cache: vec![(Vec::new(), Value::UNSET); CACHE_SLOTS],
            parts: Vec::new(),
        }
    }

    /// Takes one value off the front of `bytes`.
    pub(crate) fn decode(&mut self, bytes: &mut &[u8]) -> Value {
        let whole = *bytes;
        match take(bytes, 1)[0] {
            FALSE => Value::from(false),
            TRUE => Value::from(true),
            INT => Value::from(take_word(bytes) as i32),
            STRING => Value(Repr::String(self.name(bytes))),
            MODEL => Value(Repr::Model(self.name(bytes))),
            tag @ (SET | SEQUENCE | MAP) => {
                let length = match take(bytes, 1)[0] {
                    LONG => take_word(bytes) as usize,
                    short => usize::from(short),
                };
                let content = take(bytes, length);
                self.cached(&whole[..whole.len() - bytes.len()], tag, content)
            }
            small => Value::from(i32::from(small - SMALL_INT)),
        }
    }

    fn name(&self, bytes: &mut &[u8]) -> Name {
        let number = take(bytes, 2);
        match usize::from(number[0]) | usize::from(number[1]) << 8 {
            0 => {
                let length = take_word(bytes) as usize;
                self.symbols
                    .name(&String::from_utf8_lossy(take(bytes, length)))
            }
            number => self.ranked[number - 1].clone(),
        }
    }

    fn cached(&mut self, encoding: &[u8], tag: u8, content: &[u8]) -> Value {
        if encoding.len() > CACHED_BYTES {
            return self.collection(tag, content);
        }
        let mut hasher = FxHasher::default();
        hasher.write(encoding);
        let slot = hasher.finish() as usize % CACHE_SLOTS;
        if self.cache[slot].0 != encoding {
            let value = self.collection(tag, content);
            let entry = &mut self.cache[slot];
            encoding.clone_into(&mut entry.0);
            entry.1 = value;
        }
        self.cache[slot].1.clone()
    }

    fn collection(&mut self, tag: u8, mut content: &[u8]) -> Value {
        let domain: Option<Rc<Items>> = match tag {
            MAP => self.decode(&mut content).items().cloned(),
            _ => None,
        };
        let start = self.parts.len();
        while !content.is_empty() {
            let part = self.decode(&mut content);
            self.parts.push(part);
        }
        let parts = self.parts.drain(start..).collect();
        match tag {
            SET => Value::sorted_set(parts),
            SEQUENCE => Value::tuple(parts),
            _ => Value(Repr::Map(Items::function(domain, parts))),
        }
    }
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> &'a [u8] {
    let (front, rest) = bytes.split_at(count);
    *bytes = rest;
    front
}

fn take_word(bytes: &mut &[u8]) -> u32 {
    let word = take(bytes, 4);
    u32::from_le_bytes([word[0], word[1], word[2], word[3]])
}
