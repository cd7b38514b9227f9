//! `calls.json`: every reply of a conversation, with what it takes to rebuild the prompt that it answered.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::providers::{Failure, Model, Reply, Stop, Usage};
use crate::store::files::{self, FORMAT};

pub(super) const FILE: &str = "calls.json";

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Journal {
    #[serde(skip)]
    path: PathBuf,
    format: u32,
    /// The hash of the opening prompt as it was sent.
    pub(super) prompt_sha256: String,
    pub(super) source_sha256: Option<String>,
    pub(super) calls: Vec<Call>,
    /// What the calls that gave no reply used.
    pub(super) failed: Usage,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Call {
    /// Who was asked.
    #[serde(default)]
    pub(super) model: String,
    /// What followed the opening prompt: the previous attempt and its faults.
    #[serde(default)]
    pub(super) addendum: String,
    #[serde(default)]
    pub(super) settings: Map<String, Value>,
    /// The three keys above, as a repair's journal may hold them.
    #[serde(default, skip_serializing)]
    question: Option<Question>,
    pub(super) reply: String,
    pub(super) stop: Stop,
    pub(super) usage: Usage,
    /// The provider's own name for the model.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) answered_by: Option<String>,
    /// An agent wrote it that could reach nothing but its own folder.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) confined: bool,
}

#[derive(Clone, Deserialize)]
struct Question {
    model: String,
    prompt: String,
    settings: Map<String, Value>,
}

impl Call {
    /// Why it holds no answer, if it holds none. The text before a refusal is none.
    pub(super) fn missing(&self) -> Option<&'static str> {
        match self.stop {
            Stop::Refused => Some("the model declined to answer"),
            _ => (self.reply.is_empty()).then_some("truncated before any text: raise the limit"),
        }
    }
}

impl Journal {
    pub(super) fn open(path: PathBuf) -> Result<Self> {
        let mut journal = Self::default();
        if path.exists() {
            let read = files::from_json(&files::read_text(&path)?);
            journal = read.with_context(|| path.display().to_string())?;
        }
        for call in &mut journal.calls {
            call.usage.requests = call.usage.requests.max(1);
            if let Some(asked) = call.question.take() {
                (call.model, call.addendum) = (asked.model, asked.prompt);
                call.settings = asked.settings;
            }
        }
        (journal.path, journal.format) = (path, FORMAT);
        Ok(journal)
    }

    /// Stores what a call gave. Of a failure only what it used is kept, and an agent's transcript.
    pub(super) fn add(
        &mut self,
        addendum: String,
        model: &Model,
        answer: &Result<Reply, Failure>,
    ) -> Result<()> {
        match answer {
            Ok(reply) => self.calls.push(Call {
                model: model.profile.identity(),
                addendum,
                settings: model.profile.settings(),
                question: None,
                reply: reply.text.clone(),
                stop: reply.stop,
                usage: reply.usage,
                answered_by: reply.answered_by.clone(),
                confined: model.is_confined(),
            }),
            Err(failure) => self.failed = self.failed + failure.usage,
        }
        files::write_atomically(&self.path, files::to_json(self)?)?;
        let transcript = match answer {
            Ok(reply) => &reply.transcript,
            Err(failure) => &failure.transcript,
        };
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let name = name.replace(FILE, &format!("transcript_{}.log", self.usage().requests));
        let write = |text| files::write_atomically(&self.path.with_file_name(name), text);
        transcript.as_ref().map_or(Ok(()), write)
    }

    pub(super) fn last_answer(&self) -> Option<&Call> {
        self.calls.iter().rfind(|call| call.missing().is_none())
    }

    /// All that its calls have used.
    pub(super) fn usage(&self) -> Usage {
        (self.calls.iter()).fold(self.failed, |sum, call| sum + call.usage)
    }
}
