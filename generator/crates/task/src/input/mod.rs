//! What all files that people write have in common: YAML, pasted text, and errors with a line.

pub(crate) mod edits;
pub mod error;
pub mod pasted;
pub mod yaml;
