//! What all evidence is given in: places in files, and states.

use serde::{Deserialize, Serialize};

/// A stretch of a file. Lines and columns count from 1, and the end column is exclusive.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

/// A state, or the arguments of a call: names with their values in the ITF encoding.
pub type Named = serde_json::Map<String, serde_json::Value>;
