//! Which of an entry's settings its service would apply. A setting that it would ignore is refused.

use anyhow::{Result, ensure};

use super::models::{claude_version, is_openai_reasoner, reasons};
use super::route::{self, Wire};
use crate::models::providers::entry::ModelEntry;

pub(crate) fn check(entry: &ModelEntry) -> Result<()> {
    let route = route::resolve(entry)?;
    entry.check_prices()?;
    ensure!(
        entry.command.is_empty(),
        "`command` is for an agent, and this provider is none"
    );
    ensure!(
        !entry.extra_body.contains_key("model"),
        "name the model with `model_name`, since the board shows that name"
    );
    ensure!(
        entry.api.is_none() || matches!(route.wire, Wire::Chat | Wire::Responses),
        "`api` chooses between OpenAI's formats, and this provider speaks neither"
    );
    ensure!(
        entry.idle_timeout.is_none() || entry.streams(),
        "`idle_timeout` is for a stream; without one, use `timeout`"
    );
    let takes_budget = match route.wire {
        Wire::Gemini => true,
        Wire::Anthropic => claude_version(&route.model).is_none_or(|version| version < (4, 7)),
        // An unknown server may take the field, as DashScope does.
        Wire::Chat => {
            !route.is_openai() && !matches!(route.server, "deepseek" | "xai" | "groq" | "ollama")
        }
        Wire::Responses => false,
    };
    ensure!(
        entry.thinking_budget.is_none() || takes_budget,
        "`{}` takes no `thinking_budget`; set `reasoning_effort` instead",
        route.model
    );
    ensure!(
        route.wire != Wire::Anthropic || entry.thinking_budget.is_none_or(|budget| budget >= 0),
        "`thinking_budget` must not be negative; `reasoning_effort` lets the model decide"
    );
    for key in ["num_ctx", "options"] {
        ensure!(
            route.server != "ollama" || !entry.extra_body.contains_key(key),
            "Ollama's /v1 ignores `{key}`; start its server with OLLAMA_CONTEXT_LENGTH, or set the \
             parameter in a Modelfile"
        );
    }
    Ok(())
}

/// The settings that are left out of a request, and of its record, because OpenAI's reasoning models
/// refuse them. The original benchmark leaves out the same, and its `models.yaml` relies on that.
pub(crate) fn unsent(entry: &ModelEntry) -> Vec<&'static str> {
    let name = entry.model_name.as_deref().unwrap_or_default();
    let model = name.rsplit('/').next().unwrap_or_default();
    let mut unsent = Vec::new();
    if is_openai_reasoner(model) {
        let is_unusual = entry.temperature.is_some_and(|it| it != 1.0);
        if is_unusual && reasons(model, entry.reasoning_effort.as_deref()) {
            unsent.push("temperature");
        }
        unsent.extend(entry.top_p.map(|_| "top_p"));
    }
    unsent
}
