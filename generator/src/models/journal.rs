//! `calls.json`: every reply of a run, with what it takes to rebuild the prompt that it answered.

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::models::providers::{Failure, Profile, Reply, Stop, Usage};
use crate::store::files::{self, FORMAT};

const FILE: &str = "calls.json";

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Journal {
    format: u32,
    /// The hash of the first prompt as it was sent.
    pub(super) prompt_sha256: String,
    pub(super) source_sha256: Option<String>,
    pub(super) calls: Vec<Call>,
    /// What the calls that gave no reply used.
    pub(super) failed: Usage,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Call {
    /// What followed the first prompt: the previous attempt and its faults.
    addendum: String,
    settings: Map<String, Value>,
    pub(super) reply: String,
    pub(super) stop: Stop,
    usage: Usage,
}

impl Journal {
    pub(super) fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        if !path.exists() {
            let format = FORMAT;
            return Ok(Self {
                format,
                ..Self::default()
            });
        }
        files::from_json(&files::read_text(&path)?).with_context(|| path.display().to_string())
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        files::write_atomically(&folder.join(FILE), files::to_json(self)?)
    }

    /// Records what a call gave. Of a failure only what it used is kept.
    pub(super) fn add(
        &mut self,
        addendum: String,
        profile: &Profile,
        answer: &Result<Reply, Failure>,
    ) {
        match answer {
            Ok(reply) => self.calls.push(Call {
                addendum,
                settings: profile.settings(),
                reply: reply.text.clone(),
                stop: reply.stop,
                usage: reply.usage,
            }),
            Err(failure) => self.failed = self.failed + failure.usage,
        }
    }

    /// The calls that gave some text.
    pub(super) fn answers(&self) -> impl DoubleEndedIterator<Item = &Call> {
        self.calls.iter().filter(|call| !call.reply.is_empty())
    }

    /// Whether the last call gave no text, and no other is due. A first answer is asked for again
    /// once the settings have changed.
    pub(super) fn is_settled(&self, profile: &Profile) -> bool {
        let has_answer = self.answers().next().is_some();
        let is_final = |last: &Call| has_answer || last.settings == profile.settings();
        (self.calls.last()).is_some_and(|last| last.reply.is_empty() && is_final(last))
    }

    /// What counts against the cost limit. A provider's failure is not held against the model.
    pub(super) fn spent(&self) -> Usage {
        (self.answers()).fold(Usage::default(), |sum, call| sum + call.usage)
    }

    /// All that the run has used.
    pub(super) fn usage(&self) -> Usage {
        (self.calls.iter()).fold(self.failed, |sum, call| sum + call.usage)
    }
}
