//! The flags that name who writes a binding or translates properties. Unless one of them names
//! somebody, nobody is asked, and scoring costs nothing.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use phases::BINDING_FILE;
use task::{Submission, Task};

use super::{Attempt, bind, translate};
use crate::models::providers::{self, AGENTS, Model, Models, Profile};
use crate::store::files;
use crate::store::spec_file::SpecFile;
use crate::terminal::progress;

#[derive(clap::Args)]
#[command(next_help_heading = "For a spec that lacks the contract's vocabulary")]
pub(crate) struct HelperArgs {
    /// The agent or model that writes its binding: claude-code, codex or a name in models.yaml
    #[arg(long, value_name = "NAME")]
    tv_agent: Option<String>,
    /// The model that this agent runs; on its own, a name in models.yaml or a model of claude-code
    #[arg(long, value_name = "NAME")]
    tv_model: Option<String>,
    /// The most that one binding may cost [default: 5, for an agent]
    #[arg(long, value_name = "USD", value_parser = providers::amount)]
    tv_budget: Option<f64>,
    /// The longest that one call for it may take [default: 1800, for an agent]
    #[arg(long, value_name = "SECONDS", value_parser = providers::seconds)]
    tv_timeout: Option<Duration>,
    /// The model that translates a task's templates, if it has any, into properties
    #[arg(long, value_name = "NAME")]
    inv_model: Option<String>,
    /// Whether that is a model of models.yaml, or a model that --tv-agent runs [default: direct]
    #[arg(long, value_enum, value_name = "TYPE")]
    inv_translator_type: Option<Translator>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Translator {
    Direct,
    Agent,
}

/// Those whom the flags name.
#[derive(Default)]
pub(crate) struct Helpers {
    pub(crate) binder: Option<Model>,
    pub(crate) translator: Option<Model>,
}

impl Helpers {
    /// Writes what the spec in a run's folder needs for P3 and P4, if it needs anything.
    pub(crate) fn assist(&self, task: &Task, folder: &Path) -> Result<()> {
        if self.binder.is_none() && self.translator.is_none() {
            return Ok(());
        }
        let spec = folder.join(format!("{}.tla", task.module()));
        let mut submission = SpecFile::read(&spec, None, task.module())?.submission;
        let path = folder.join(BINDING_FILE);
        submission.binding = path.exists().then(|| files::read_text(&path)).transpose()?;
        let store = |attempt: Attempt, submission: &mut Submission| {
            if !attempt.store(submission, &path)? {
                let fault = attempt.faults.first().map_or("", String::as_str);
                let folder = folder.display();
                progress::note(&format!("{folder}: no answer passed the checks: {fault}"));
            }
            anyhow::Ok(())
        };
        let is_open = |it: &Submission| it.binding.is_none() && phases::needs_binding(task, it);
        if let Some(model) = self.binder.as_ref().filter(|_| is_open(&submission)) {
            store(bind(task, &submission, model, folder)?, &mut submission)?;
        }
        // Nobody is paid to translate for a spec that P4 cannot judge.
        let is_judged =
            || !is_open(&submission) && phases::review_binding(task, &submission).is_ok();
        if let Some(model) = self.translator.as_ref().filter(|_| is_judged())
            && let Some(attempt) = translate(task, &submission, model, folder)?
        {
            store(attempt, &mut submission)?;
        }
        Ok(())
    }
}

impl HelperArgs {
    /// The same flags, with this name for `--tv-agent` if there is one.
    pub(crate) fn with_binder(self, name: Option<String>) -> Self {
        let tv_agent = name.or(self.tv_agent);
        Self { tv_agent, ..self }
    }

    /// Opens those that are wanted, so that a missing key or program is named before any work.
    pub(crate) fn open(&self, models: &Models, binds: bool, translates: bool) -> Result<Helpers> {
        Ok(Helpers {
            binder: binds.then(|| self.binder(models)).transpose()?.flatten(),
            translator: translates
                .then(|| self.translator(models))
                .transpose()?
                .flatten(),
        })
    }

    fn binder(&self, models: &Models) -> Result<Option<Model>> {
        let (agent, model) = (self.tv_agent.as_deref(), self.tv_model.as_deref());
        let is_entry = |name| models.list().iter().any(|entry| entry.id == name);
        match (agent, model) {
            (None, None) => Ok(None),
            (None, Some(name)) if is_entry(name) => self.limited(models.profile(model)?, None),
            _ => self.limited(models.profile(agent.or(Some(AGENTS[0])))?, model),
        }
    }

    fn translator(&self, models: &Models) -> Result<Option<Model>> {
        let model = self.inv_model.as_deref();
        if self.inv_translator_type == Some(Translator::Agent) {
            let agent = self.tv_agent.as_deref().unwrap_or(AGENTS[0]);
            return self.limited(models.profile(Some(agent))?, model);
        }
        let usual = self.inv_translator_type.and(models.default_model());
        match model.or(usual) {
            Some(name) => self.limited(models.profile(Some(name))?, None),
            None => Ok(None),
        }
    }

    fn limited(&self, profile: Profile, model: Option<&str>) -> Result<Option<Model>> {
        let profile = profile.with(model, self.tv_budget, self.tv_timeout);
        profile.open().map(Some)
    }
}
