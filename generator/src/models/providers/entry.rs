//! One model or agent of `models.yaml`: its keys, and the values that they may have.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use board::Tokens;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use crate::store::files;

/// The largest limit, which keeps a deadline from overflowing.
const MAX_AMOUNT: f64 = 1e8;

/// What a misspelt key is compared with.
const KEYS: &str = "provider model_name name organisation url base_url api_key_env api_key \
    temperature top_p max_tokens max_completion_tokens thinking_budget reasoning_effort timeout \
    idle_timeout max_retries stream api input_price output_price budget_usd command extra_body \
    litellm_params";

/// One model or agent. The fields that are serialised are those that are safe to publish.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ModelEntry {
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
    pub(super) api: Option<OpenAiApi>,
    #[serde(skip_serializing)]
    pub(super) idle_timeout: Option<f64>,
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

/// Which of OpenAI's two formats to speak.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum OpenAiApi {
    Chat,
    Responses,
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
    additional_drop_params: Vec<String>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl ModelEntry {
    /// What stands for an agent that the file does not describe.
    pub(super) fn of_agent(provider: &str) -> Self {
        Self {
            provider: provider.to_owned(),
            ..Self::default()
        }
    }

    pub(super) fn public_settings(&self) -> Map<String, Value> {
        let Ok(Value::Object(mut settings)) = serde_json::to_value(self) else {
            return Map::new();
        };
        settings.retain(|_, value| !value.is_null());
        settings
    }

    /// The most tokens that one reply may have, if that is configured.
    pub(super) fn reply_limit(&self) -> Option<u64> {
        self.max_completion_tokens.or(self.max_tokens)
    }

    /// What these tokens cost in US dollars, if both prices are configured.
    pub(super) fn cost(&self, tokens: Tokens) -> Option<f64> {
        let (input, output) = self.input_price.zip(self.output_price)?;
        Some((tokens.input as f64 * input + tokens.output as f64 * output) / 1e6)
    }

    pub(super) fn streams(&self) -> bool {
        self.stream != Some(false)
    }

    /// A limit on cost cannot be kept without prices.
    pub(super) fn check_prices(&self) -> Result<()> {
        ensure!(
            self.budget_usd.is_none() || self.input_price.is_some(),
            "a cost limit needs `input_price` and `output_price`, in US dollars for a million tokens"
        );
        Ok(())
    }

    /// Moves each of `litellm_params` that has a key of its own there.
    pub(super) fn with_litellm_params(mut self) -> Self {
        let params = self.litellm_params.clone();
        self.url = self.url.or(params.api_base);
        self.api_key = self.api_key.or(params.api_key);
        self.max_retries = self.max_retries.or(params.num_retries);
        self.timeout = self.timeout.or(params.timeout);
        self.stream = self.stream.or(params.stream);
        let for_the_client = ["drop_params", "allowed_openai_params"];
        let rest = params.rest.into_iter().chain(params.extra_body);
        (self.extra_body).extend(rest.filter(|(key, _)| !for_the_client.contains(&&**key)));
        // A field that is null is not sent.
        let dropped = params.additional_drop_params.into_iter();
        (self.extra_body).extend(dropped.map(|key| (key, Value::Null)));
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        if let Some(key) = self.unknown.keys().next() {
            let hint = files::suggestion(key, KEYS.split_whitespace());
            bail!("`{key}` is unknown (other fields of the request go under `extra_body`){hint}");
        }
        for (key, value) in [
            ("temperature", self.temperature),
            ("top_p", self.top_p),
            ("input_price", self.input_price),
            ("output_price", self.output_price),
        ] {
            let is_sound = value.is_none_or(|value| value.is_finite() && value >= 0.0);
            ensure!(is_sound, "`{key}` must be a number that is not negative");
        }
        for (key, value) in [
            ("timeout", self.timeout),
            ("idle_timeout", self.idle_timeout),
            ("budget_usd", self.budget_usd),
        ] {
            let checked = value.map(|value| amount(&value.to_string())).transpose();
            checked.with_context(|| format!("`{key}`"))?;
        }
        ensure!(
            self.input_price.is_some() == self.output_price.is_some(),
            "give both `input_price` and `output_price`, or neither"
        );
        let limits = self.max_tokens.zip(self.max_completion_tokens);
        ensure!(
            limits.is_none_or(|(old, new)| old == new),
            "`max_tokens` and `max_completion_tokens` differ; give one of them"
        );
        Ok(())
    }
}

fn in_small_letters<'a, D: Deserializer<'a>>(from: D) -> Result<String, D::Error> {
    let text = Option::<String>::deserialize(from)?;
    Ok(text.unwrap_or_default().to_lowercase())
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
