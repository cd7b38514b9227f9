//! What made a result. Two results can be compared if these agree.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    /// The release of this tool.
    pub tool_version: String,
    /// A hash of all in the task that affects scores.
    pub task_revision: String,
    /// A hash of the code that scores: the built-in engine, and the phases around either engine.
    pub engine_revision: String,
    /// The SHA-256 of the jar, if TLC decided.
    pub jar_sha256: Option<String>,
}
