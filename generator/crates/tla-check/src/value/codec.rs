//! States as bytes, in which form they wait in the queue and cross between threads.
//! The bytes never leave the process, and both ends rank their strings alike.

use std::rc::Rc;

use super::repr::Name;
use super::{Items, Repr, Symbols, Value, absorb, mix};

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

/// Each end remembers this many recent collections, since neighbours in the queue have most parts
/// in common.
const CACHE_SLOTS: usize = 1 << 10;
/// Longer encodings are not cached, which bounds the memory of the caches.
const CACHED_BYTES: usize = 1024;

pub(crate) struct Encoder {
    /// Encodings, with the hashes of their collections.
    cache: Vec<(u64, Vec<u8>)>,
}

impl Default for Encoder {
    fn default() -> Encoder {
        let cache = vec![(0, Vec::new()); CACHE_SLOTS];
        Encoder { cache }
    }
}

impl Encoder {
    pub(crate) fn encode_state(&mut self, state: &[Value], out: &mut Vec<u8>) {
        state.iter().for_each(|value| self.encode(value, out));
    }

    #[inline]
    fn encode(&mut self, value: &Value, out: &mut Vec<u8>) {
        match value.repr() {
            // No state holds either of the first two.
            Repr::Unset | Repr::Symbolic(_) | Repr::Bool(false) => out.push(FALSE),
            Repr::Bool(true) => out.push(TRUE),
            Repr::Int(number @ 0..200) => out.push(SMALL_INT + number as u8),
            Repr::Int(number) => {
                out.push(INT);
                out.extend(number.to_le_bytes());
            }
            Repr::String(name) => encode_name(STRING, name, out),
            Repr::Model(name) => encode_name(MODEL, name, out),
            Repr::Set(items) => self.cached(SET, items, out),
            Repr::Sequence(items) => self.cached(SEQUENCE, items, out),
            Repr::Map(items) => self.cached(MAP, items, out),
        }
    }

    fn cached(&mut self, tag: u8, items: &Items, out: &mut Vec<u8>) {
        if items.values.is_empty() {
            return out.extend([tag, 0]);
        }
        let slot = mix(items.digest) as usize % CACHE_SLOTS;
        let (hash, encoding) = &self.cache[slot];
        if *hash == items.digest && !encoding.is_empty() {
            return out.extend_from_slice(encoding);
        }
        let start = out.len();
        self.collection(tag, items, out);
        if out.len() - start <= CACHED_BYTES {
            let (hash, encoding) = &mut self.cache[slot];
            *hash = items.digest;
            out[start..].clone_into(encoding);
        }
    }

    /// The length in bytes comes first, so that a cached collection can be skipped unread.
    fn collection(&mut self, tag: u8, items: &Items, out: &mut Vec<u8>) {
        out.extend([tag, LONG]);
        let start = out.len();
        if let Some(domain) = &items.domain {
            self.cached(SET, domain, out);
        }
        self.encode_state(&items.values, out);
        let length = out.len() - start;
        if length < usize::from(LONG) {
            out[start - 1] = length as u8;
        } else {
            out.extend([0; 4]);
            out.copy_within(start..start + length, start + 4);
            out[start..start + 4].copy_from_slice(&(length as u32).to_le_bytes());
        }
    }
}

#[inline]
fn encode_name(tag: u8, name: &Name, out: &mut Vec<u8>) {
    match name.rank().and_then(|rank| u16::try_from(rank + 1).ok()) {
        Some(number) => out.extend([tag, number as u8, (number >> 8) as u8]),
        None => {
            out.extend([tag, 0, 0]);
            out.extend((name.text.len() as u32).to_le_bytes());
            out.extend(name.text.as_bytes());
        }
    }
}

/// Reads values back, and shares the recent collections instead of building them again.
pub(crate) struct Decoder {
    symbols: Symbols,
    ranked: Vec<Value>,
    /// Collections, with the hashes of their encodings.
    cache: Vec<(u64, Value)>,
    parts: Vec<Value>,
}

impl Decoder {
    pub(crate) fn new(symbols: &Symbols) -> Decoder {
        Decoder {
            symbols: symbols.clone(),
            ranked: symbols.ranked(),
            cache: vec![(0, Value::UNSET); CACHE_SLOTS],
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
            STRING => self.string(bytes),
            MODEL => self.string(bytes).to_model_value(),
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

    fn string(&self, bytes: &mut &[u8]) -> Value {
        let number = take(bytes, 2);
        match usize::from(number[0]) | usize::from(number[1]) << 8 {
            0 => {
                let length = take_word(bytes) as usize;
                self.symbols
                    .string(&String::from_utf8_lossy(take(bytes, length)))
            }
            number => self.ranked[number - 1].clone(),
        }
    }

    fn cached(&mut self, encoding: &[u8], tag: u8, content: &[u8]) -> Value {
        if encoding.len() > CACHED_BYTES {
            return self.collection(tag, content);
        }
        let hash = hash_of(encoding);
        let slot = hash as usize % CACHE_SLOTS;
        if self.cache[slot].0 != hash || self.cache[slot].1.is_unset() {
            self.cache[slot] = (hash, self.collection(tag, content));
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
        match (tag, domain) {
            (_, Some(domain)) => Value::of(Items::map(domain, parts)),
            (SET, None) => Value::sorted_set(parts),
            _ => Value::tuple(parts),
        }
    }
}

/// An encoding holds its own length, so the last word may be padded or overlap the one before.
fn hash_of(encoding: &[u8]) -> u64 {
    let (words, rest) = encoding.as_chunks();
    let last = match encoding.last_chunk() {
        Some(word) => u64::from_le_bytes(*word),
        None => rest
            .iter()
            .rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    let words = words.iter().map(|word| u64::from_le_bytes(*word));
    mix(words.fold(0, absorb) ^ last)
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
