//! A reply that is put together from the events of a stream.

use serde_json::Value;

use super::problem::Problem;
use crate::models::providers::reply::{Reply, Stop, Usage};

/// A reply, as far as it has come.
#[derive(Default)]
pub(super) struct Draft {
    text: String,
    pub(super) stop: Option<Stop>,
    pub(super) usage: Usage,
}

impl Draft {
    pub(super) fn finish(&mut self) -> Result<Reply, Problem> {
        let ended = || Problem::transient("the response ended before the reply was complete");
        let stop = self.stop.ok_or_else(ended)?;
        let mut text = std::mem::take(&mut self.text).replace('\0', "");
        if stop != Stop::Complete && is_all_thought(&text) {
            text.clear();
        } else if text.trim().is_empty() {
            return Err(Problem::transient("the reply has no text"));
        }
        let usage = self.usage;
        Ok(Reply { text, stop, usage })
    }

    pub(super) fn push(&mut self, text: &Value) {
        self.text += text.as_str().unwrap_or_default();
    }
}

/// Whether a text holds nothing but thinking, which some servers do not set apart.
fn is_all_thought(text: &str) -> bool {
    match text.rsplit_once("</think>") {
        Some((_, answer)) => answer.trim().is_empty(),
        None => text.trim().is_empty() || text.trim_start().starts_with("<think>"),
    }
}

pub(super) fn count(value: &Value) -> u64 {
    value.as_u64().unwrap_or(0).min(u64::from(u32::MAX))
}
