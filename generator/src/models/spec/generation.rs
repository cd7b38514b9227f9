//! Generates one run: has a model write a spec, and stores it with an account of how it came about.

use std::path::Path;

use anyhow::Result;
use board::Party;
use indicatif::ProgressBar;
use phases::Engine;
use task::{Submission, Task};

use super::feedback;
use super::prompt::Prompt;
use crate::models::conversation::{Topic, converse};
use crate::models::journal::{self, Call, Journal};
use crate::models::providers::{Failure, Model, Profile, Stop};
use crate::store::RunRecord;
use crate::store::files::{self, write_atomically};

/// What it takes to generate a run.
pub(crate) struct Generation<'a> {
    pub(crate) task: &'a Task,
    pub(crate) prompt: &'a Prompt,
    pub(crate) model: &'a Model,
    pub(crate) engine: &'a dyn Engine,
}

/// How a generation ended. Its `run.json` says the same.
pub(crate) enum Ending {
    Spec,
    /// The model declined, or met its limit before any text. That counts as 0, and is not asked
    /// again as it stands.
    NoText(&'static str),
    /// The provider failed. Generating again goes on from the replies so far.
    Failed(Failure),
}

/// A generation, as far as it has come.
struct Drafting<'a> {
    generation: &'a Generation<'a>,
    status: &'a ProgressBar,
    /// A run stands for one prompt, so it gets no feedback if the task has changed under it.
    is_current: bool,
    replies: Vec<Call>,
}

impl Generation<'_> {
    /// Fills a run's folder, going on from whatever an earlier attempt left there.
    pub(crate) fn run(&self, folder: &Path, status: &ProgressBar) -> Result<Ending> {
        let mut journal = Journal::open(folder.join(journal::FILE))?;
        if journal.last_answer().is_none() {
            journal.prompt_sha256 = self.prompt.sha256();
            journal.source_sha256 = self.prompt.source_sha256.clone();
            write_atomically(&folder.join("prompt.md"), &self.prompt.template)?;
        }
        let mut drafting = Drafting {
            generation: self,
            status,
            is_current: journal.prompt_sha256 == self.prompt.sha256(),
            replies: Vec::new(),
        };
        let mut failure = None;
        if !has_ended(&journal, &self.model.profile) {
            failure = converse(&mut drafting, self.model, &mut journal)?;
        }
        let last = journal.last_answer().or(journal.calls.last());
        let truncated = last.is_some_and(|call| call.stop == Stop::Truncated);
        let ending = match (failure, last.and_then(Call::missing)) {
            (Some(failure), _) => Ending::Failed(failure),
            (None, Some(reason)) => Ending::NoText(reason),
            (None, None) => Ending::Spec,
        };
        if let (Ending::Spec, Some(answer)) = (&ending, last) {
            self.store_spec(folder, &answer.reply)?;
        }
        let usage = journal.usage();
        let record = RunRecord {
            method: Some(self.prompt.method.into()),
            source_sha256: journal.source_sha256.clone(),
            tokens: usage.tokens,
            seconds: Some(usage.seconds),
            cost_usd: usage.cost_usd,
            truncated,
            failure: ending.trouble().map(str::to_owned),
            failed_by: match ending {
                Ending::Spec => None,
                Ending::NoText(_) => Some(Party::Model),
                Ending::Failed(_) => Some(Party::Provider),
            },
            calls: Some(usage.requests),
            answered_by: last.and_then(|call| call.answered_by.clone()),
            confined: last.is_some() && journal.calls.iter().all(|call| call.confined),
            ..RunRecord::default()
        };
        // This comes last: until it is written, the run counts as interrupted.
        write_atomically(&folder.join("run.json"), files::to_json(&record.filed())?)?;
        Ok(ending)
    }

    fn submission(&self, reply: &str) -> Submission {
        Submission::from_reply(reply, self.task.module())
    }

    fn store_spec(&self, folder: &Path, reply: &str) -> Result<()> {
        let (submission, module) = (self.submission(reply), self.task.module());
        write_atomically(&folder.join("reply.md"), reply)?;
        let mut files = submission.named_files(module);
        files.try_for_each(|(name, text)| write_atomically(&folder.join(name), text))
    }
}

impl Topic for Drafting<'_> {
    fn max_replies(&self) -> usize {
        self.generation.prompt.method.calls()
    }

    fn opening(&self) -> String {
        self.generation.prompt.text()
    }

    fn next_addendum(&mut self) -> Option<String> {
        let (call, limit) = (self.replies.len() + 1, self.max_replies());
        (self.status).set_message(format!("call {call} of up to {limit}"));
        let Some(last) = self.replies.last() else {
            return Some(String::new());
        };
        let Generation { task, engine, .. } = *self.generation;
        let submission = (self.is_current).then(|| self.generation.submission(&last.reply))?;
        let phase = self.generation.prompt.method.checked_up_to();
        let report = phases::score_phase(phase, task, &submission, engine);
        feedback::addendum(&submission, &report, last.stop)
    }

    fn reuses(&self, stored: &Call, _addendum: &str) -> bool {
        stored.missing().is_none()
    }

    fn receive(&mut self, call: &Call) {
        self.replies.push(call.clone());
    }
}

/// Whether the last call gave no text, and no other is due. A first answer is asked for again once
/// the settings have changed.
fn has_ended(journal: &Journal, profile: &Profile) -> bool {
    let is_final =
        |last: &Call| journal.last_answer().is_some() || profile.has_settings(&last.settings);
    (journal.calls.last()).is_some_and(|last| last.missing().is_some() && is_final(last))
}

/// Whether a run that has no spec would still get none: see [`Ending::NoText`].
pub(crate) fn is_settled(folder: &Path, profile: &Profile) -> Result<bool> {
    let journal = Journal::open(folder.join(journal::FILE))?;
    Ok(has_ended(&journal, profile))
}

impl Ending {
    /// Why there is no spec.
    pub(crate) fn trouble(&self) -> Option<&str> {
        match self {
            Self::Spec => None,
            Self::NoText(reason) => Some(reason),
            Self::Failed(failure) => Some(&failure.message),
        }
    }
}
