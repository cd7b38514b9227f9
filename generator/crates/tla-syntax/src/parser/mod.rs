//! A recursive-descent parser that accepts what SANY's grammar does, and stops at the first error.
//! It starts in `file`, and the rules of the grammar read their tokens through `cursor`.

mod borrowed;
mod brackets;
mod cursor;
mod errors;
mod expression;
mod file;
mod forms;
mod module;
mod proof;
mod stream;

pub(crate) use borrowed::not_equal;
pub use cursor::{MAX_HEIGHT, MAX_NESTING};
use cursor::{Parsed, Parser, fail, too_deep};
pub(crate) use errors::invalid_token;
pub(crate) use file::{ParsedFile, parse};
pub(crate) use stream::{defined_name, parser_tokens};
