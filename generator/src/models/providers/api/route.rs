//! Works out from an entry where its requests go, and in which wire format.

use anyhow::{Context, Result, bail, ensure};
use ureq::http::Uri;

use self::Wire::{Anthropic, Chat, Gemini, Responses};
use super::models::{is_openai_reasoner, needs_responses_api};
use crate::models::providers::entry::{ModelEntry, OpenAiApi};
use crate::store::files;

/// The providers besides the [`SERVICES`].
const PROVIDERS: [&str; 6] = [
    "genai",
    "google_genai",
    "litellm",
    "claude-code",
    "codex",
    "command",
];

const OLLAMA_PORT: u16 = 11434;

/// LiteLLM's prefix for a service, its format, its address and its usual key. An empty address must
/// be configured, and an empty variable means that there is no key.
#[rustfmt::skip]
const SERVICES: [(&str, Wire, &str, &str); 16] = [
    ("openai", Chat, "https://api.openai.com/v1", "OPENAI_API_KEY"),
    ("anthropic", Anthropic, "https://api.anthropic.com", "ANTHROPIC_API_KEY"),
    ("gemini", Gemini, "https://generativelanguage.googleapis.com", "GEMINI_API_KEY"),
    ("deepseek", Chat, "https://api.deepseek.com", "DEEPSEEK_API_KEY"),
    ("yunwu", Chat, "https://yunwu.ai/v1", "YUNWU_API_KEY"),
    ("openrouter", Chat, "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    ("xai", Chat, "https://api.x.ai/v1", "XAI_API_KEY"),
    ("dashscope", Chat, "https://dashscope.aliyuncs.com/compatible-mode/v1", "DASHSCOPE_API_KEY"),
    ("moonshot", Chat, "https://api.moonshot.ai/v1", "MOONSHOT_API_KEY"),
    ("groq", Chat, "https://api.groq.com/openai/v1", "GROQ_API_KEY"),
    ("together_ai", Chat, "https://api.together.xyz/v1", "TOGETHERAI_API_KEY"),
    ("azure", Chat, "", "AZURE_API_KEY"),
    ("ollama", Chat, "http://localhost:11434", ""),
    ("ollama_chat", Chat, "http://localhost:11434", ""),
    ("hosted_vllm", Chat, "", ""),
    ("litellm_proxy", Chat, "", ""),
];

/// The format of a request and its response.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wire {
    /// OpenAI's chat completions.
    Chat,
    /// OpenAI's Responses API.
    Responses,
    Anthropic,
    Gemini,
}

/// Where an entry's requests go.
pub(crate) struct Route {
    pub(super) wire: Wire,
    pub(super) address: Uri,
    /// The name to send, without LiteLLM's prefix.
    pub(super) model: String,
    pub(super) key_header: &'static str,
    /// The service's usual variable. It is none for an address of the user's, which must not be
    /// sent a key that was meant for another.
    pub(crate) key_variable: Option<&'static str>,
    /// The service that answers, if the entry or the address tells; else empty.
    pub(super) server: &'static str,
}

impl Route {
    /// Whether OpenAI itself answers.
    pub(super) fn is_openai(&self) -> bool {
        matches!(self.server, "openai" | "azure")
    }
}

pub(crate) fn resolve(entry: &ModelEntry) -> Result<Route> {
    let (service, model) = service(entry)?;
    let found = SERVICES.iter().find(|known| known.0 == service);
    let &(service, wire, usual, variable) = found.with_context(|| {
        let known = SERVICES.map(|known| known.0).join(", ");
        format!("`{service}` is not a known service ({known}); give the model's `url`")
    })?;
    let base = entry.url.as_deref().unwrap_or(usual).trim();
    ensure!(!base.is_empty(), "it needs `url`, the server's address");
    let is_web = |base: &Uri| matches!(base.scheme_str(), Some("http" | "https"));
    let no_address = "its `url` must be an address that starts with http:// or https://";
    let parsed = base.parse().ok().filter(is_web).context(no_address)?;
    let server = server(service, &parsed);
    let (model, asks_responses) = match own_name(model, service, server, entry) {
        name if wire == Chat => (
            name.trim_start_matches("responses/"),
            name.starts_with("responses/"),
        ),
        name => (name, false),
    };
    let wants_responses =
        asks_responses || parsed.path().ends_with("/responses") || needs_responses_api(model);
    let wire = match entry.api {
        Some(OpenAiApi::Responses) if wire == Chat => Responses,
        None if wire == Chat && wants_responses => Responses,
        _ => wire,
    };
    let is_usual = usual
        .parse()
        .is_ok_and(|usual: Uri| usual.host() == parsed.host());
    let is_azure = service == "azure";
    Ok(Route {
        wire,
        address: address(entry, service, wire, base, model)
            .parse()
            .context(no_address)?,
        model: model.to_owned(),
        key_header: match wire {
            Chat | Responses if is_azure => "api-key",
            Chat | Responses => "authorization",
            Anthropic => "x-api-key",
            Gemini => "x-goog-api-key",
        },
        key_variable: Some(variable).filter(|it| !it.is_empty() && (is_usual || is_azure)),
        server,
    })
}

/// Who answers at an address. `openai` with a `url` names a format only.
fn server(service: &'static str, address: &Uri) -> &'static str {
    let host = address.host().unwrap_or_default();
    let is_at_host = |usual: &str| {
        usual
            .parse()
            .is_ok_and(|usual: Uri| usual.host() == Some(host))
    };
    let mut hosted = SERVICES.iter().filter(|known| known.2.starts_with("https"));
    match (hosted.find(|known| is_at_host(known.2)), service) {
        (Some(known), _) => known.0,
        (None, "ollama_chat") => "ollama",
        (None, "openai") if address.port_u16() == Some(OLLAMA_PORT) => "ollama",
        (None, "openai") if host.ends_with(".openai.azure.com") => "azure",
        (None, "openai" | "anthropic") => "",
        (None, _) => service,
    }
}

/// The name that the server knows. The original benchmark writes `openai/z-ai/glm-5.1` to choose a
/// format, and that prefix goes. But `openai/gpt-5` is a whole name to OpenRouter, and may be one to
/// any server that is not the maker's.
fn own_name<'a>(model: &'a str, service: &str, server: &str, entry: &'a ModelEntry) -> &'a str {
    let written = entry.model_name.as_deref().unwrap_or(model);
    match written.split_once('/') {
        Some((prefix, rest)) if prefix == service => {
            let is_maker = server == service || server == "azure";
            if rest.contains('/') || is_maker {
                rest
            } else if server == "openrouter" {
                written
            } else {
                model
            }
        }
        _ => model,
    }
}

/// The service, and the model's name without the prefix that chose it.
fn service(entry: &ModelEntry) -> Result<(&str, &str)> {
    let providers = || SERVICES.iter().map(|known| known.0).chain(PROVIDERS);
    let listed = || Vec::from_iter(providers()).join(", ");
    let is_known = |name| SERVICES.iter().any(|known| known.0 == name);
    let service = match &*entry.provider {
        "genai" | "google_genai" => Some("gemini"),
        "litellm" => entry.litellm_params.custom_llm_provider.as_deref(),
        name if is_known(name) => Some(name),
        "" => bail!("it needs `provider`, one of {}", listed()),
        other => {
            let hint = files::suggestion(other, providers());
            bail!(
                "there is no provider `{other}` (the providers are {}){hint}",
                listed()
            )
        }
    };
    let name = entry.model_name.as_deref();
    let name = name.context("it needs `model_name`, the provider's name for the model")?;
    if let Some(service) = service {
        return Ok((service, name));
    }
    Ok(match name.split_once('/') {
        Some((prefix, rest)) if is_known(prefix) || entry.url.is_none() => (prefix, rest),
        _ if entry.url.is_some() => ("openai", name),
        _ if name.starts_with("claude") => ("anthropic", name),
        _ if name.starts_with("gemini") => ("gemini", name),
        _ if name.starts_with("deepseek") => ("deepseek", name),
        _ if name.starts_with("gpt") || is_openai_reasoner(name) => ("openai", name),
        _ => bail!("`{name}` names no service; add a prefix such as `openrouter/`, or a `url`"),
    })
}

/// The whole address. A configured one may stop at the host, at the version or at the endpoint.
fn address(entry: &ModelEntry, service: &str, wire: Wire, base: &str, model: &str) -> String {
    let (base, query) = base.split_once('?').unwrap_or((base, ""));
    let mut query = Vec::from_iter(Some(query.to_owned()).filter(|it| !it.is_empty()));
    let base = base.trim_end_matches('/');
    let before = |ending| base.trim_end_matches(ending);
    let endpoint = if wire == Responses {
        "responses"
    } else {
        "chat/completions"
    };
    let root = before("/chat/completions").trim_end_matches("/responses");
    let path = match wire {
        Anthropic => format!(
            "{}/v1/messages",
            before("/messages").trim_end_matches("/v1")
        ),
        Gemini => {
            let last = base.rsplit('/').next().unwrap_or_default();
            let has_version = matches!(last, "v1" | "v1beta" | "v1alpha");
            let version = if has_version { "" } else { "/v1beta" };
            let mut call = "generateContent";
            if entry.streams() {
                call = "streamGenerateContent";
                query.push("alt=sse".to_owned());
            }
            let model = model.trim_start_matches("models/");
            format!("{base}{version}/models/{model}:{call}")
        }
        Chat | Responses if service == "azure" && !base.contains("/openai/") => {
            // The Responses API has no address for each deployment.
            let version = entry
                .litellm_params
                .api_version
                .as_ref()
                .filter(|_| wire == Chat);
            query.extend(version.map(|version| format!("api-version={version}")));
            let part = version.map_or("v1".to_owned(), |_| format!("deployments/{model}"));
            format!("{}/openai/{part}/{endpoint}", before("/openai"))
        }
        Chat | Responses if service.starts_with("ollama") => {
            format!("{}/v1/{endpoint}", root.trim_end_matches("/v1"))
        }
        Chat | Responses => format!("{root}/{endpoint}"),
    };
    if query.is_empty() {
        path
    } else {
        format!("{path}?{}", query.join("&"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::models::providers::Models;

    fn route(fields: &str) -> Result<Route> {
        let models = Models::parse(&format!("models:\n  m: {{{fields}}}\n"))?;
        resolve(&models.profile(Some("m"))?.entry)
    }

    #[test]
    fn an_entry_leads_to_its_endpoint_with_its_own_name_for_the_model() {
        #[rustfmt::skip]
        let cases = [
            ("provider: openai, model_name: a/b", "https://api.openai.com/v1/chat/completions", "a/b"),
            ("provider: DeepSeek, model_name: r", "https://api.deepseek.com/chat/completions", "r"),
            ("provider: yunwu, model_name: r, url: 'http://h/v1/'", "http://h/v1/chat/completions", "r"),
            ("provider: anthropic, model_name: c, base_url: 'http://h/v1'", "http://h/v1/messages", "c"),
            ("provider: genai, model_name: g, url: 'http://h'", "http://h/v1beta/models/g:streamGenerateContent?alt=sse", "g"),
            ("provider: litellm, model_name: claude-x", "https://api.anthropic.com/v1/messages", "claude-x"),
            ("provider: litellm, model_name: openrouter/a/b", "https://openrouter.ai/api/v1/chat/completions", "a/b"),
            ("provider: litellm, model_name: Qwen/Q, url: 'http://h/v1'", "http://h/v1/chat/completions", "Qwen/Q"),
            ("provider: litellm, model_name: anthropic/c, litellm_params: {api_base: 'http://h'}", "http://h/v1/messages", "c"),
            ("provider: gemini, model_name: gemini/g, stream: false", "https://generativelanguage.googleapis.com/v1beta/models/g:generateContent", "g"),
            ("provider: xai, model_name: grok-4", "https://api.x.ai/v1/chat/completions", "grok-4"),
            ("provider: openai, model_name: openai/z-ai/glm-5.1, url: 'https://openrouter.ai/api/v1'", "https://openrouter.ai/api/v1/chat/completions", "z-ai/glm-5.1"),
            ("provider: openai, model_name: openai/MiniMax/M, url: 'http://h'", "http://h/chat/completions", "MiniMax/M"),
            ("provider: openai, model_name: openai/gpt-5, url: 'https://openrouter.ai/api/v1'", "https://openrouter.ai/api/v1/chat/completions", "openai/gpt-5"),
            ("provider: litellm, model_name: openai/gpt-5, url: 'https://openrouter.ai/api/v1'", "https://openrouter.ai/api/v1/chat/completions", "openai/gpt-5"),
            ("provider: litellm, model_name: openrouter/openai/gpt-5-pro", "https://openrouter.ai/api/v1/chat/completions", "openai/gpt-5-pro"),
            ("provider: openai, model_name: openai/gpt-oss-20b, url: 'http://h'", "http://h/chat/completions", "openai/gpt-oss-20b"),
            ("provider: openai, model_name: openai/gpt-5", "https://api.openai.com/v1/chat/completions", "gpt-5"),
            ("provider: openai, model_name: gpt-5.3-codex", "https://api.openai.com/v1/responses", "gpt-5.3-codex"),
            ("provider: openai, model_name: o3-pro, api: chat", "https://api.openai.com/v1/chat/completions", "o3-pro"),
            ("provider: openai, model_name: m, url: 'http://h/v1/responses'", "http://h/v1/responses", "m"),
            ("provider: litellm, model_name: openai/responses/gpt-5", "https://api.openai.com/v1/responses", "gpt-5"),
            ("provider: azure, model_name: d, url: 'http://h', api: responses", "http://h/openai/v1/responses", "d"),
            ("provider: litellm, model_name: azure/d, url: 'http://h', litellm_params: {api_version: '2025-04-01'}", "http://h/openai/deployments/d/chat/completions?api-version=2025-04-01", "d"),
        ];
        for (fields, address, model) in cases {
            let route = route(fields).unwrap();
            assert_eq!(route.address.to_string(), address);
            assert_eq!(route.model, model);
        }
    }

    #[test]
    fn a_services_usual_key_goes_to_that_service_only() {
        let variable = |fields| route(fields).unwrap().key_variable;
        let usual = variable("provider: openai, model_name: m");
        assert_eq!(usual, Some("OPENAI_API_KEY"));
        let elsewhere = variable("provider: openai, model_name: m, url: 'http://h'");
        assert_eq!(elsewhere, None);
    }

    #[test]
    fn a_faulty_entry_is_explained() {
        #[rustfmt::skip]
        let cases = [
            ("provider: opnai, model_name: m", "did you mean `openai`?"),
            ("provider: null", "it needs `provider`"),
            ("provider: openai", "`model_name`"),
            ("provider: openai, model_name: m, temprature: 1", "did you mean `temperature`?"),
            ("provider: openai, model_name: m, timeout: -1", "`timeout`"),
            ("provider: openai, model_name: m, url: 'localhost:80'", "http://"),
            ("provider: litellm, model_name: bedrock/m", "`bedrock` is not a known service"),
            ("provider: command", "`command`"),
        ];
        for (fields, expected) in cases {
            let message = format!("{:#}", route(fields).err().unwrap());
            assert!(message.contains(expected), "{message}");
        }
    }
}
