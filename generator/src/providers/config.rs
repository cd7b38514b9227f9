//! `models.yaml`. The original benchmark's file loads as it is, and an entry is judged only when it
//! is used, so one for a provider that is unknown here does not stand in the way of the others.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use board::Kind;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::{Profile, route};
use crate::files;

/// The agents that need no entry.
pub(crate) const AGENTS: [&str; 2] = ["claude-code", "codex"];

/// Where the file is looked for. The second is its place in the original benchmark.
const PLACES: [&str; 2] = ["models.yaml", "config/models.yaml"];

/// The largest limit, which keeps a deadline from overflowing.
const MAX_AMOUNT: f64 = 1e8;

const KEYS: &str = "provider model_name name organisation url base_url api_key_env api_key \
    temperature top_p max_tokens max_completion_tokens thinking_budget reasoning_effort timeout \
    max_retries stream input_price output_price budget_usd command extra_body litellm_params";

/// The flag that names the file.
#[derive(clap::Args)]
pub(crate) struct ModelsArgs {
    /// The models and agents that can be asked [default: models.yaml, else config/models.yaml]
    #[arg(long, value_name = "FILE")]
    models_file: Option<PathBuf>,
}

/// The whole file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Models {
    #[serde(rename = "format")]
    _format: Option<u32>,
    models: BTreeMap<String, Entry>,
    default_model: Option<String>,
    #[serde(skip)]
    path: Option<PathBuf>,
}

/// One model or agent. The fields that are serialised are those that are safe to publish.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Entry {
    #[serde(deserialize_with = "in_small_letters")]
    pub(super) provider: String,
    pub(super) model_name: Option<String>,
    pub(super) temperature: Option<f64>,
    pub(super) top_p: Option<f64>,
    pub(super) max_tokens: Option<u64>,
    pub(super) max_completion_tokens: Option<u64>,
    pub(super) thinking_budget: Option<i64>,
    pub(super) reasoning_effort: Option<String>,
    pub(super) timeout: Option<f64>,
    pub(super) budget_usd: Option<f64>,
    #[serde(skip_serializing)]
    pub(super) name: Option<String>,
    #[serde(skip_serializing, alias = "organization")]
    pub(super) organisation: Option<String>,
    #[serde(skip_serializing, alias = "base_url")]
    pub(super) url: Option<String>,
    #[serde(skip_serializing)]
    pub(super) api_key_env: Option<String>,
    #[serde(skip_serializing)]
    pub(super) api_key: Option<String>,
    #[serde(skip_serializing)]
    pub(super) max_retries: Option<u32>,
    #[serde(skip_serializing)]
    pub(super) stream: Option<bool>,
    #[serde(skip_serializing)]
    pub(super) input_price: Option<f64>,
    #[serde(skip_serializing)]
    pub(super) output_price: Option<f64>,
    #[serde(skip_serializing)]
    pub(super) command: Vec<String>,
    #[serde(skip_serializing)]
    pub(super) extra_body: Map<String, Value>,
    #[serde(skip_serializing)]
    pub(super) litellm_params: LitellmParams,
    #[serde(skip_serializing, flatten)]
    unknown: BTreeMap<String, IgnoredAny>,
}

/// The arguments of LiteLLM's client. Those that are not for the client go into the request.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct LitellmParams {
    #[serde(alias = "base_url")]
    api_base: Option<String>,
    api_key: Option<String>,
    pub(super) api_version: Option<String>,
    pub(super) custom_llm_provider: Option<String>,
    #[serde(alias = "headers")]
    pub(super) extra_headers: BTreeMap<String, String>,
    extra_body: Map<String, Value>,
    #[serde(alias = "max_retries")]
    num_retries: Option<u32>,
    #[serde(alias = "request_timeout")]
    timeout: Option<f64>,
    stream: Option<bool>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl ModelsArgs {
    /// Without any file there are still the [`AGENTS`].
    pub(crate) fn open(&self) -> Result<Models> {
        let usual = PLACES.iter().map(Path::new).find(|path| path.exists());
        let Some(path) = self.models_file.as_deref().or(usual) else {
            return Ok(Models::default());
        };
        let models = Models::parse(&files::read_text(path)?);
        Ok(Models {
            path: Some(path.to_owned()),
            ..models.with_context(|| path.display().to_string())?
        })
    }
}

impl Models {
    pub(super) fn parse(text: &str) -> Result<Self> {
        files::from_yaml_with_optional_format(text)
    }

    /// Every name that can be asked for, with its provider and the provider's name for the model.
    pub(crate) fn list(&self) -> Vec<(&str, &str, Option<&str>)> {
        let own = self.models.iter();
        let own = own.map(|(id, entry)| (&**id, &*entry.provider, entry.model_name.as_deref()));
        let agents = AGENTS.into_iter();
        let agents = agents.filter(|id| !self.models.contains_key(*id));
        own.chain(agents.map(|id| (id, id, None))).collect()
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
            None if AGENTS.contains(&id) => Entry {
                provider: id.to_owned(),
                ..Entry::default()
            },
            None => {
                let hint = files::suggestion(id, self.list().into_iter().map(|it| it.0));
                bail!("there is no model `{id}` ({}){hint}", self.choices());
            }
        };
        let profile = Profile {
            id: id.to_owned(),
            entry: entry.with_litellm_params(),
        };
        let path = self.path.as_deref().unwrap_or(Path::new(PLACES[0]));
        check(&profile).with_context(|| format!("{}, model `{id}`", path.display()))?;
        Ok(profile)
    }

    fn choices(&self) -> String {
        let names = Vec::from_iter(self.list().into_iter().map(|it| it.0)).join(", ");
        match &self.path {
            Some(path) => format!("with {}, the models are {names}", path.display()),
            None => format!("this folder has no models.yaml, so there are only {names}"),
        }
    }
}

impl Entry {
    pub(super) fn public_settings(&self) -> Map<String, Value> {
        let Ok(Value::Object(mut settings)) = serde_json::to_value(self) else {
            return Map::new();
        };
        settings.retain(|_, value| !value.is_null());
        settings
    }

    /// Moves each of `litellm_params` that has a key of its own there.
    fn with_litellm_params(mut self) -> Self {
        let params = self.litellm_params.clone();
        self.url = self.url.or(params.api_base);
        self.api_key = self.api_key.or(params.api_key);
        self.max_retries = self.max_retries.or(params.num_retries);
        self.timeout = self.timeout.or(params.timeout);
        self.stream = self.stream.or(params.stream);
        let for_the_client = [
            "drop_params",
            "additional_drop_params",
            "allowed_openai_params",
        ];
        let rest = params.rest.into_iter().chain(params.extra_body);
        (self.extra_body).extend(rest.filter(|(key, _)| !for_the_client.contains(&&**key)));
        self
    }
}

fn in_small_letters<'a, D: Deserializer<'a>>(from: D) -> Result<String, D::Error> {
    let text = Option::<String>::deserialize(from)?;
    Ok(text.unwrap_or_default().to_lowercase())
}

fn check(profile: &Profile) -> Result<()> {
    let entry = &profile.entry;
    if let Some(key) = entry.unknown.keys().next() {
        let hint = files::suggestion(key, KEYS.split_whitespace());
        bail!("`{key}` is unknown (other fields of the request go under `extra_body`){hint}");
    }
    for (key, value) in [
        ("temperature", entry.temperature),
        ("top_p", entry.top_p),
        ("input_price", entry.input_price),
        ("output_price", entry.output_price),
    ] {
        let is_sound = value.is_none_or(|value| value.is_finite() && value >= 0.0);
        ensure!(is_sound, "`{key}` must be a number that is not negative");
    }
    for (key, value) in [("timeout", entry.timeout), ("budget_usd", entry.budget_usd)] {
        let checked = value.map(|value| amount(&value.to_string())).transpose();
        checked.with_context(|| format!("`{key}`"))?;
    }
    ensure!(
        entry.input_price.is_some() == entry.output_price.is_some(),
        "give both `input_price` and `output_price`, or neither"
    );
    if profile.kind() == Kind::Model {
        route::resolve(entry)?;
    }
    ensure!(
        entry.provider != "command" || !entry.command.is_empty(),
        "it needs `command`, a list of the program and its arguments"
    );
    Ok(())
}

/// Reads a limit in dollars or seconds.
pub(crate) fn amount(text: &str) -> Result<f64> {
    let number = text.parse().ok();
    let sound = number.filter(|number| *number > 0.0 && *number <= MAX_AMOUNT);
    sound.with_context(|| format!("it must be a number above 0, up to {MAX_AMOUNT}"))
}

/// Reads a time limit in seconds.
pub(crate) fn seconds(text: &str) -> Result<Duration> {
    amount(text).map(Duration::from_secs_f64)
}
