//! How each agent is started: with the entry's settings, and without the user's configuration or the web.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use serde_json::Value;

use crate::models::providers::entry::ModelEntry;

/// Claude Code goes on at its usual effort if it is given any other.
const CLAUDE_EFFORTS: [&str; 5] = ["low", "medium", "high", "xhigh", "max"];

/// The variables by which a user's environment would overrule the entry.
const CLAUDE_OVERRIDES: [&str; 3] = [
    "CLAUDE_CODE_EFFORT_LEVEL",
    "CLAUDE_CODE_MAX_OUTPUT_TOKENS",
    "MAX_THINKING_TOKENS",
];

const CODEX_SETTINGS: [&str; 7] = [
    "web_search=\"disabled\"",
    "sandbox_workspace_write.network_access=false",
    "approval_policy=\"never\"",
    "shell_environment_policy.inherit=\"core\"",
    "features.apps=false",
    "features.plugins=false",
    "analytics.enabled=false",
];

/// Which flags a program takes, and what it prints.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    ClaudeCode,
    Codex,
    Plain,
}

impl Dialect {
    pub(crate) fn of(provider: &str) -> Option<Self> {
        match provider {
            "claude-code" => Some(Self::ClaudeCode),
            "codex" => Some(Self::Codex),
            "command" => Some(Self::Plain),
            _ => None,
        }
    }

    /// Refuses the settings that this program cannot be given.
    pub(crate) fn check(self, entry: &ModelEntry) -> Result<()> {
        let unusable = [
            ("temperature", entry.temperature.is_some()),
            ("top_p", entry.top_p.is_some()),
            ("thinking_budget", entry.thinking_budget.is_some()),
            (
                "max_tokens",
                entry.reply_limit().is_some() && self != Self::ClaudeCode,
            ),
            ("url", entry.url.is_some() && self == Self::Plain),
            ("api", entry.api.is_some()),
            ("stream", entry.stream.is_some()),
            ("idle_timeout", entry.idle_timeout.is_some()),
            ("max_retries", entry.max_retries.is_some()),
            ("extra_body", !entry.extra_body.is_empty()),
            (
                "extra_headers",
                !entry.litellm_params.extra_headers.is_empty(),
            ),
        ];
        if let Some((key, _)) = unusable.iter().find(|(_, is_set)| *is_set) {
            bail!("`{key}` cannot be passed to this agent; leave it out");
        }
        ensure!(
            entry.url.is_none() || entry.api_key_env.is_some() || entry.api_key.is_some(),
            "with a `url` it needs `api_key_env`, since your own login is not sent to another server"
        );
        match self {
            Self::ClaudeCode => ensure!(
                (entry.reasoning_effort.as_deref()).is_none_or(|it| CLAUDE_EFFORTS.contains(&it)),
                "its `reasoning_effort` must be one of {}",
                CLAUDE_EFFORTS.join(", ")
            ),
            Self::Codex => entry.check_prices()?,
            Self::Plain => ensure!(
                !entry.command.is_empty(),
                "it needs `command`, a list of the program and its arguments"
            ),
        }
        Ok(())
    }

    /// The variable that names the program's own folder, that folder's usual name, and the file in
    /// it that holds the user's login.
    pub(super) fn configuration(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Codex => ("CODEX_HOME", ".codex", "auth.json"),
            _ => ("CLAUDE_CONFIG_DIR", ".claude", ".credentials.json"),
        }
    }

    pub(super) fn login(self) -> Option<PathBuf> {
        let (variable, usual, file) = self.configuration();
        let folder = env::var_os(variable).map(PathBuf::from);
        let folder = folder.or_else(|| Some(env::home_dir()?.join(usual)))?;
        folder.join(file).canonicalize().ok()
    }

    /// Adds the arguments and the variables of one call.
    pub(super) fn instruct(
        self,
        command: &mut Command,
        entry: &ModelEntry,
        key: Option<&str>,
        budget_usd: f64,
    ) {
        let budget = format!("{:.2}", budget_usd.max(0.01));
        let (model, effort) = (
            entry.model_name.as_deref(),
            entry.reasoning_effort.as_deref(),
        );
        command.env("SYSMOBENCH_BUDGET_USD", &budget);
        command.envs(model.map(|name| ("SYSMOBENCH_MODEL", name)));
        command.envs(effort.map(|level| ("SYSMOBENCH_REASONING_EFFORT", level)));
        match self {
            Self::ClaudeCode => claude_code(command, entry, key, &budget),
            Self::Codex => codex(command, entry, key),
            Self::Plain => {
                command.envs(key.map(|key| ("SYSMOBENCH_API_KEY", key)));
            }
        }
    }
}

fn claude_code(command: &mut Command, entry: &ModelEntry, key: Option<&str>, budget: &str) {
    command
        .args(["--print", "--output-format", "stream-json", "--verbose"])
        .args(["--restricted", "--safe-mode", "--strict-mcp-config"])
        .args(["--tools", "Read,Write,Edit,Glob,Grep"])
        .args([
            "--permission-mode",
            "acceptEdits",
            "--no-session-persistence",
        ])
        .args(
            entry
                .reasoning_effort
                .iter()
                .flat_map(|it| ["--effort", it]),
        )
        .args(["--max-budget-usd", budget])
        .args(entry.model_name.iter().flat_map(|it| ["--model", it]))
        .env("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1");
    for variable in CLAUDE_OVERRIDES {
        command.env_remove(variable);
    }
    if let Some(limit) = entry.reply_limit() {
        command.env("CLAUDE_CODE_MAX_OUTPUT_TOKENS", limit.to_string());
    }
    if let Some(url) = &entry.url {
        command.env(
            "ANTHROPIC_BASE_URL",
            url.trim_end_matches('/').trim_end_matches("/v1"),
        );
    }
    if let Some(key) = key {
        command.env("ANTHROPIC_API_KEY", key);
        command
            .env_remove("ANTHROPIC_AUTH_TOKEN")
            .env_remove("CLAUDE_CODE_OAUTH_TOKEN");
    }
}

fn codex(command: &mut Command, entry: &ModelEntry, key: Option<&str>) {
    // A JSON string is a TOML one too.
    let quoted = |text: &String| Value::from(&**text);
    let mut settings = Vec::from(CODEX_SETTINGS.map(String::from));
    settings.extend(
        (entry.reasoning_effort.iter()).map(|it| format!("model_reasoning_effort={}", quoted(it))),
    );
    if let Some(url) = entry.url.as_ref().map(quoted) {
        settings.push("model_provider=\"entry\"".to_owned());
        settings.push(format!(
            "model_providers.entry={{name=\"entry\",base_url={url},env_key=\"CODEX_API_KEY\"}}"
        ));
    }
    command
        .args(["exec", "--json", "--skip-git-repo-check", "--ephemeral"])
        .args(["--sandbox", "workspace-write"])
        .args(settings.iter().flat_map(|it| ["-c", it]))
        .args(entry.model_name.iter().flat_map(|it| ["--model", it]))
        .arg("-")
        .envs(key.map(|key| ("CODEX_API_KEY", key)));
}
