//! Works out from an entry where its requests go, and in which wire format.

use anyhow::{Context, Result, bail, ensure};
use ureq::http::Uri;

use self::Wire::{Anthropic, Gemini, OpenAi};
use crate::models::providers::entry::Entry;
use crate::store::files;

const PROVIDERS: &str =
    "openai, anthropic, genai, deepseek, yunwu, litellm, claude-code, codex, command";

/// LiteLLM's prefix for a service, its format, its address and its usual key. An empty address must
/// be configured, and an empty variable means that there is no key.
#[rustfmt::skip]
const SERVICES: [(&str, Wire, &str, &str); 16] = [
    ("openai", OpenAi, "https://api.openai.com/v1", "OPENAI_API_KEY"),
    ("anthropic", Anthropic, "https://api.anthropic.com", "ANTHROPIC_API_KEY"),
    ("gemini", Gemini, "https://generativelanguage.googleapis.com", "GEMINI_API_KEY"),
    ("deepseek", OpenAi, "https://api.deepseek.com", "DEEPSEEK_API_KEY"),
    ("yunwu", OpenAi, "https://yunwu.ai/v1", "YUNWU_API_KEY"),
    ("openrouter", OpenAi, "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    ("xai", OpenAi, "https://api.x.ai/v1", "XAI_API_KEY"),
    ("dashscope", OpenAi, "https://dashscope.aliyuncs.com/compatible-mode/v1", "DASHSCOPE_API_KEY"),
    ("moonshot", OpenAi, "https://api.moonshot.ai/v1", "MOONSHOT_API_KEY"),
    ("groq", OpenAi, "https://api.groq.com/openai/v1", "GROQ_API_KEY"),
    ("together_ai", OpenAi, "https://api.together.xyz/v1", "TOGETHERAI_API_KEY"),
    ("azure", OpenAi, "", "AZURE_API_KEY"),
    ("ollama", OpenAi, "http://localhost:11434", ""),
    ("ollama_chat", OpenAi, "http://localhost:11434", ""),
    ("hosted_vllm", OpenAi, "", ""),
    ("litellm_proxy", OpenAi, "", ""),
];

/// The format of a request and its response.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wire {
    OpenAi,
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
    /// Whether OpenAI itself answers, which has replaced `max_tokens`.
    pub(super) is_openai: bool,
}

pub(in crate::models::providers) fn resolve(entry: &Entry) -> Result<Route> {
    let (service, model) = service(entry)?;
    let found = SERVICES.iter().find(|known| known.0 == service);
    let &(_, wire, usual, variable) = found.with_context(|| {
        let known = SERVICES.map(|known| known.0).join(", ");
        format!("`{service}` is not a known service ({known}); give the model's `url`")
    })?;
    let base = entry.url.as_deref().unwrap_or(usual).trim();
    ensure!(!base.is_empty(), "it needs `url`, the server's address");
    let address = address(entry, service, wire, base, model).parse::<Uri>();
    let address = address.ok().filter(|address| address.host().is_some());
    let address = address
        .filter(|address| matches!(address.scheme_str(), Some("http" | "https")))
        .context("its `url` must be an address that starts with http:// or https://")?;
    let usual_host = usual.parse::<Uri>().ok();
    let is_usual = usual_host.is_some_and(|usual| usual.host() == address.host());
    let is_azure = service == "azure";
    Ok(Route {
        wire,
        address,
        model: model.to_owned(),
        key_header: match wire {
            OpenAi if is_azure => "api-key",
            OpenAi => "authorization",
            Anthropic => "x-api-key",
            Gemini => "x-goog-api-key",
        },
        key_variable: Some(variable).filter(|it| !it.is_empty() && (is_usual || is_azure)),
        is_openai: is_azure || (service == "openai" && is_usual),
    })
}

/// The service, and the name that it knows the model by.
fn service(entry: &Entry) -> Result<(&str, &str)> {
    let service = match &*entry.provider {
        "genai" => Some("gemini"),
        "litellm" => entry.litellm_params.custom_llm_provider.as_deref(),
        name @ ("openai" | "anthropic" | "deepseek" | "yunwu") => Some(name),
        "" => bail!("it needs `provider`, one of {PROVIDERS}"),
        other => {
            let hint = files::suggestion(other, PROVIDERS.split(", "));
            bail!("there is no provider `{other}` (the providers are {PROVIDERS}){hint}")
        }
    };
    let name = entry.model_name.as_deref();
    let name = name.context("it needs `model_name`, the provider's name for the model")?;
    if let Some(service) = service {
        return Ok((service, name));
    }
    let is_known = |prefix| SERVICES.iter().any(|known| known.0 == prefix);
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
fn address(entry: &Entry, service: &str, wire: Wire, base: &str, model: &str) -> String {
    let (base, query) = base.split_once('?').unwrap_or((base, ""));
    let mut query = Vec::from_iter(Some(query.to_owned()).filter(|it| !it.is_empty()));
    let base = base.trim_end_matches('/');
    let before = |ending| base.trim_end_matches(ending);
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
            if entry.stream != Some(false) {
                call = "streamGenerateContent";
                query.push("alt=sse".to_owned());
            }
            let model = model.trim_start_matches("models/");
            format!("{base}{version}/models/{model}:{call}")
        }
        OpenAi if service == "azure" && !base.contains("/openai/") => {
            let version = entry.litellm_params.api_version.as_ref();
            query.extend(version.map(|version| format!("api-version={version}")));
            let part = version.map_or("v1".to_owned(), |_| format!("deployments/{model}"));
            format!("{}/openai/{part}/chat/completions", before("/openai"))
        }
        OpenAi if service.starts_with("ollama") => format!("{}/v1/chat/completions", before("/v1")),
        OpenAi => format!("{}/chat/completions", before("/chat/completions")),
    };
    if query.is_empty() {
        path
    } else {
        format!("{path}?{}", query.join("&"))
    }
}

/// Whether this is one of OpenAI's reasoning models, which refuse `max_tokens` through a proxy too.
pub(super) fn is_openai_reasoner(model: &str) -> bool {
    let generation = |prefix| model.strip_prefix(prefix)?.chars().next()?.to_digit(10);
    generation("o").is_some() || generation("gpt-").is_some_and(|number| number >= 5)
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
