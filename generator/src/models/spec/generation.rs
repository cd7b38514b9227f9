//! Has a model write one spec: asks, checks the answer, and asks again with what was wrong. Each
//! reply is stored before anything else happens, so a run that is taken up again pays for none twice.

mod binder;
mod errand;
mod feedback;
mod helpers;
mod journal;
mod method;
pub(crate) mod providers;
pub(crate) mod repair;
pub(crate) mod sweep;

use std::path::Path;

use anyhow::Result;
use phases::Engine;
use task::{Submission, Task};

use crate::models::providers::{Failure, Model, Profile, Reply, Stop};
use crate::store::RunRecord;
use crate::store::files::{self, write_atomically};
pub(crate) use binder::{bind, translate};
pub(crate) use errand::Attempt;
pub(crate) use helpers::{HelperArgs, Helpers};
use journal::{Call, Journal};
pub(crate) use method::{Method, Prompt};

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
    /// The model answered with no text. That is paid for, and is not asked again as it stands.
    NoText(&'static str),
    /// The provider failed. Generating again goes on from the replies so far.
    Failed(Failure),
}

impl Generation<'_> {
    /// Fills a run's folder, going on from whatever an earlier attempt left there.
    pub(crate) fn run(&self, folder: &Path, status: &dyn Fn(String)) -> Result<Ending> {
        let mut journal = Journal::read(folder)?;
        if journal.answers().next().is_none() {
            journal.prompt_sha256 = self.prompt.sha256();
            journal.source_sha256 = self.prompt.source_sha256.clone();
            write_atomically(&folder.join("prompt.md"), &self.prompt.template)?;
        }
        let failure = self.converse(folder, &mut journal, status)?;
        let answer = journal.answers().next_back().filter(|_| failure.is_none());
        if let Some(answer) = answer {
            self.store_spec(folder, &answer.reply)?;
        }
        let is_truncated = |call: &Call| call.stop == Stop::Truncated;
        let truncated = answer.or(journal.calls.last()).is_some_and(is_truncated);
        let ending = match (failure, answer) {
            (Some(failure), _) => Ending::Failed(failure),
            (None, Some(_)) => Ending::Spec,
            (None, None) if truncated => {
                Ending::NoText("truncated before any text: raise the limit")
            }
            (None, None) => Ending::NoText("the model declined to answer"),
        };
        let usage = journal.usage();
        let record = RunRecord {
            method: Some(self.prompt.method.name().to_owned()),
            source_sha256: journal.source_sha256,
            tokens: usage.tokens,
            seconds: Some(usage.seconds),
            cost_usd: usage.cost_usd,
            truncated,
            failure: ending.trouble().map(str::to_owned),
            ..RunRecord::default()
        };
        // This comes last: until it is written, the run counts as interrupted.
        write_atomically(&folder.join("run.json"), files::to_json(&record.filed())?)?;
        Ok(ending)
    }

    fn converse(
        &self,
        folder: &Path,
        journal: &mut Journal,
        status: &dyn Fn(String),
    ) -> Result<Option<Failure>> {
        while let Some(addendum) = self.next_addendum(journal) {
            let (call, limit) = (journal.answers().count() + 1, self.prompt.method.calls());
            status(format!("call {call} of up to {limit}"));
            let prompt = format!("{}{addendum}", self.prompt.text());
            let answer = match self.model.ask(&prompt, journal.spent()) {
                // The feedback will never fit, so the attempt before it stands.
                Err(failure) if failure.is_too_long && call > 1 => Ok(Reply {
                    text: String::new(),
                    stop: Stop::Truncated,
                    usage: failure.usage,
                }),
                answer => answer,
            };
            journal.add(addendum, &self.model.profile, &answer);
            journal.write(folder)?;
            if let Err(failure) = answer {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// What the next call adds to the prompt, or none if there is to be no next call.
    fn next_addendum(&self, journal: &Journal) -> Option<String> {
        let Some(last) = journal.calls.last() else {
            return Some(String::new());
        };
        let answers = journal.answers().count();
        if last.reply.is_empty() {
            return (!journal.is_settled(&self.model.profile)).then(String::new);
        }
        let may_ask = answers < self.prompt.method.calls()
            && self.model.has_budget(journal.spent())
            // A run stands for one prompt, so it ends here if the task has changed under it.
            && journal.prompt_sha256 == self.prompt.sha256();
        let submission = may_ask.then(|| self.submission(&last.reply))?;
        let phase = self.prompt.method.checked_up_to();
        let report = phases::score_phase(phase, self.task, &submission, self.engine);
        feedback::addendum(&submission, &report, last.stop)
    }

    /// A run is one module and its cfg, so other modules of the reply are left out.
    fn submission(&self, reply: &str) -> Submission {
        let found = Submission::from_reply(reply, self.task.module());
        Submission::new(found.spec, found.config)
    }

    fn store_spec(&self, folder: &Path, reply: &str) -> Result<()> {
        let (submission, module) = (self.submission(reply), self.task.module());
        write_atomically(&folder.join("reply.md"), reply)?;
        write_atomically(&folder.join(format!("{module}.tla")), submission.spec)?;
        let path = folder.join(format!("{module}.cfg"));
        (submission.config).map_or(Ok(()), |config| write_atomically(&path, config))
    }
}

/// Whether a run that has no spec would still get none: see [`Ending::NoText`].
pub(crate) fn is_settled(folder: &Path, profile: &Profile) -> Result<bool> {
    Ok(Journal::read(folder)?.is_settled(profile))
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
