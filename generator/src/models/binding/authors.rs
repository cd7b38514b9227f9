//! Who writes a binding and who translates its properties, and when each is asked.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use phases::BINDING_FILE;
use task::{Submission, Task};

use super::attempt::Attempt;
use super::write::{bind, translate};
use crate::models::providers::{AGENTS, Model, Models};
use crate::store::files;
use crate::store::spec_file::SpecFile;

/// The authors that the user asks for, and their limits.
pub(crate) struct AuthorNames<'a> {
    /// The agent or model that writes the binding.
    pub(crate) agent: Option<&'a str>,
    /// The model that this agent runs.
    pub(crate) model: Option<&'a str>,
    pub(crate) translator: Option<&'a str>,
    /// Whether the translator runs inside the agent, if the user says.
    pub(crate) translator_is_agent: Option<bool>,
    pub(crate) budget_usd: Option<f64>,
    pub(crate) timeout: Option<Duration>,
}

/// The authors, ready to be asked.
#[derive(Default)]
pub(crate) struct Authors {
    pub(crate) binder: Option<Model>,
    pub(crate) translator: Option<Model>,
}

impl Authors {
    /// Writes what the spec in a run's folder needs for P3 and P4, if it needs anything.
    pub(crate) fn assist(&self, task: &Task, folder: &Path) -> Result<()> {
        if self.binder.is_none() && self.translator.is_none() {
            return Ok(());
        }
        let spec = folder.join(format!("{}.tla", task.module()));
        let mut submission = SpecFile::read(&spec, None, task.module())?.submission;
        let path = folder.join(BINDING_FILE);
        submission.binding = path.exists().then(|| files::read_text(&path)).transpose()?;
        let is_open = submission.binding.is_none() && phases::needs_binding(task, &submission);
        // Nobody is paid to translate for a spec that P4 cannot judge.
        let is_wanted = match is_open {
            true => self.binder.is_some(),
            false => self.translator.is_some() && phases::review_binding(task, &submission).is_ok(),
        };
        if is_wanted
            && let Some(failed) = self.write(task, &mut submission, is_open, &path, folder)?
        {
            let fault = failed.faults.first().map_or("", String::as_str);
            let folder = folder.display();
            eprintln!("{folder}: no answer passed the checks: {fault}");
        }
        Ok(())
    }

    /// Has each author write its part into `path`; the binder only if `binds`. Their replies are
    /// kept under `folder`. Returns the attempt that was of no use, if one was.
    pub(crate) fn write(
        &self,
        task: &Task,
        submission: &mut Submission,
        binds: bool,
        path: &Path,
        folder: &Path,
    ) -> Result<Option<Attempt>> {
        let store = |attempt: Attempt, submission: &mut Submission| {
            submission.binding = Some(attempt.text.clone());
            files::write_atomically(path, attempt.text)
        };
        if let Some(model) = self.binder.as_ref().filter(|_| binds) {
            match bind(task, submission, model, folder)? {
                attempt if attempt.is_usable => store(attempt, submission)?,
                failed => return Ok(Some(failed)),
            }
        }
        if let Some(model) = &self.translator {
            match translate(task, submission, model, folder)? {
                Some(attempt) if attempt.is_usable => store(attempt, submission)?,
                failed => return Ok(failed),
            }
        }
        Ok(None)
    }
}

impl AuthorNames<'_> {
    /// Opens those that are wanted, so that a missing key or program is named before any work.
    pub(crate) fn open(&self, models: &Models, binds: bool, translates: bool) -> Result<Authors> {
        let open = |named: Option<(&str, Option<&str>)>| {
            let Some((entry, model)) = named else {
                return Ok(None);
            };
            let profile = models.profile(Some(entry))?;
            let limited = profile.with(model, self.budget_usd, self.timeout);
            limited.open().map(Some)
        };
        Ok(Authors {
            binder: open(self.binder(models).filter(|_| binds))?,
            translator: open(self.translator(models).filter(|_| translates))?,
        })
    }

    /// An entry of `models.yaml`, and the model that it is to run if not its own.
    fn binder(&self, models: &Models) -> Option<(&str, Option<&str>)> {
        match (self.agent, self.model) {
            (None, None) => None,
            (None, Some(name)) if models.has(name) => Some((name, None)),
            (agent, model) => Some((agent.unwrap_or(AGENTS[0]), model)),
        }
    }

    fn translator<'a>(&'a self, models: &'a Models) -> Option<(&'a str, Option<&'a str>)> {
        match self.translator_is_agent {
            Some(true) => Some((self.agent.unwrap_or(AGENTS[0]), self.translator)),
            Some(false) => Some((self.translator.or(models.default_model())?, None)),
            // The original benchmark names a model of Claude Code here.
            None if self
                .translator
                .is_some_and(|name| is_claude(name) && !models.has(name)) =>
            {
                Some((AGENTS[0], self.translator))
            }
            None => Some((self.translator?, None)),
        }
    }
}

fn is_claude(name: &str) -> bool {
    ["sonnet", "opus", "haiku", "fable"].contains(&name) || name.starts_with("claude-")
}
