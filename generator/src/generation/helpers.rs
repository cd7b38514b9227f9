//! The flags that name who writes a binding or translates properties. Unless one of them names
//! somebody, nobody is asked, and scoring costs nothing.

use std::time::Duration;

use anyhow::Result;

use crate::providers::{self, AGENTS, Model, Models, Profile};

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
    /// The model that puts properties into its vocabulary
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
    pub(crate) fn assist(&self, _task: &phases::Task, _folder: &std::path::Path) -> Result<()> {
        anyhow::ensure!(
            self.binder.is_none() && self.translator.is_none(),
            "this release cannot write a binding"
        );
        Ok(())
    }
}

impl HelperArgs {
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

    pub(crate) fn binder(&self, models: &Models) -> Result<Option<Model>> {
        let (agent, model) = (self.tv_agent.as_deref(), self.tv_model.as_deref());
        let is_entry = |name| models.list().iter().any(|entry| entry.0 == name);
        match (agent, model) {
            (None, None) => Ok(None),
            (None, Some(name)) if is_entry(name) => self.limited(models.profile(model)?, None),
            _ => self.limited(models.profile(agent.or(Some(AGENTS[0])))?, model),
        }
    }

    pub(crate) fn translator(&self, models: &Models) -> Result<Option<Model>> {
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
