//! TLA+ values: immutable, in one normal form, and cheap to clone and to hash.
//! The evaluator works on the expressions of infinite and huge sets, as far as it can.

mod algebra;
mod codec;
mod collections;
mod hash;
mod interner;
mod itf;
mod keys;
mod order;
mod print;
mod renaming;
mod repr;
mod symbolic;
mod symbols;

pub(crate) use codec::{Decoder, Encoder};
pub(crate) use hash::{absorb, fingerprint_of, mix, state_term};
pub use interner::Interner;
pub use itf::ItfError;
pub(crate) use order::Comparer;
pub(crate) use renaming::{Renamer, Renaming};
pub use repr::Value;
pub(crate) use repr::{Items, Kind, Repr};
pub(crate) use symbolic::Form;
pub use symbols::Symbols;
