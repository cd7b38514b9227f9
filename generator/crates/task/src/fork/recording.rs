//! The content of a fork's `recording.yaml`, which is written together with its traces.

use std::fmt::Write;

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use crate::properties::Start;
use crate::yaml;

pub const RECORDING_FILE: &str = "recording.yaml";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recording {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    /// The digest of the patched source that ran.
    pub(super) source: yaml::Text,
    /// For each set of bounds whose search starts in a trace, where it starts in the fork's.
    #[serde(default)]
    pub(super) starts: Starts,
}

pub type Starts = IndexMap<String, Vec<Start>>;

impl Recording {
    /// The text of the file.
    pub fn text(digest: &str, starts: &Starts) -> String {
        let mut text = format!("format: {}\nsource: {}\n", yaml::FORMAT, json!(digest));
        if !starts.is_empty() {
            text += "starts:\n";
        }
        for (bounds, starts) in starts {
            let _ = writeln!(text, "  {}:", json!(bounds));
            for start in starts {
                let _ = match start {
                    Start::Init(_) => writeln!(text, "    - init"),
                    Start::Recorded { trace, line } => {
                        writeln!(text, "    - {{trace: {}, line: {line}}}", json!(trace))
                    }
                };
            }
        }
        text
    }
}
