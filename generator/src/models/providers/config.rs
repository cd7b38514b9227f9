//! `models.yaml`. The original benchmark's file loads as it is, and an entry is judged only when it
//! is used, so one for a provider that is unknown here does not stand in the way of the others.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::entry::ModelEntry;
use super::profile::Profile;
use crate::store::files;

/// The agents that need no entry.
pub(crate) const AGENTS: [&str; 2] = ["claude-code", "codex"];

/// Where the file is looked for. The second is its place in the original benchmark.
const PLACES: [&str; 2] = ["models.yaml", "config/models.yaml"];

/// The whole file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Models {
    #[serde(rename = "format")]
    _format: Option<u32>,
    models: BTreeMap<String, ModelEntry>,
    default_model: Option<String>,
    #[serde(skip)]
    path: Option<PathBuf>,
}

impl Models {
    /// Reads the named file, or the usual one. Without any file there are still the [`AGENTS`].
    pub(crate) fn open(named: Option<&Path>) -> Result<Self> {
        let usual = PLACES.iter().map(Path::new).find(|path| path.exists());
        let Some(path) = named.or(usual) else {
            return Ok(Models::default());
        };
        let models = Models::parse(&files::read_text(path)?);
        Ok(Models {
            path: Some(path.to_owned()),
            ..models.with_context(|| path.display().to_string())?
        })
    }

    pub(super) fn parse(text: &str) -> Result<Self> {
        files::from_yaml_with_optional_format(text)
    }

    /// Every name that can be asked for.
    pub(crate) fn names(&self) -> Vec<&str> {
        let agents = AGENTS
            .into_iter()
            .filter(|id| !self.models.contains_key(*id));
        self.models.keys().map(|id| &**id).chain(agents).collect()
    }

    /// What the file says of a name, in a few words. Nothing of it has been checked.
    pub(crate) fn description(&self, id: &str) -> String {
        let entry = self.models.get(id);
        let mut parts = vec![entry.map_or(id, |it| &it.provider)];
        parts.extend(entry.and_then(|it| it.model_name.as_deref()));
        parts.extend((self.default_model() == Some(id)).then_some("the default"));
        parts.join(", ")
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.models.contains_key(name) || AGENTS.contains(&name)
    }

    pub(crate) fn default_model(&self) -> Option<&str> {
        self.default_model.as_deref()
    }

    /// The entry of this name, or else the `default_model`.
    pub(crate) fn profile(&self, name: Option<&str>) -> Result<Profile> {
        let Some(id) = name.or(self.default_model()) else {
            bail!("name a model with --model ({})", self.choices());
        };
        let entry = match self.models.get(id) {
            Some(entry) => entry.clone(),
            None if AGENTS.contains(&id) => ModelEntry::of_agent(id),
            None => {
                let hint = files::suggestion(id, self.names());
                bail!("there is no model `{id}` ({}){hint}", self.choices());
            }
        };
        let profile = Profile {
            id: id.to_owned(),
            entry: entry.with_litellm_params(),
        };
        let path = self.path.as_deref().unwrap_or(Path::new(PLACES[0]));
        profile
            .check()
            .with_context(|| format!("{}, model `{id}`", path.display()))?;
        Ok(profile)
    }

    fn choices(&self) -> String {
        let names = self.names().join(", ");
        match &self.path {
            Some(path) => format!("with {}, the models are {names}", path.display()),
            None => format!("this folder has no models.yaml, so there are only {names}"),
        }
    }
}
