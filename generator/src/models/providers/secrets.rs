//! Finds a model's key, and takes keys out of whatever is printed or stored.

use std::env;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value};

use super::entry::ModelEntry;

const MASK: &str = "[hidden]";

/// A shorter value, such as a local server's `none`, is no secret and may be a word of a spec.
const SHORTEST_SECRET: usize = 12;

/// The longest error message that is kept. A proxy may answer with a whole web page.
const LONGEST_MESSAGE: usize = 600;

/// The values that must not be shown.
pub(crate) struct Secrets {
    key: Option<String>,
    others: Vec<String>,
}

/// The key, from the entry's variable, else from the entry, else from the provider's usual variable.
pub(super) fn key(id: &str, entry: &ModelEntry, usual: Option<&str>) -> Result<Option<String>> {
    let literal = entry.api_key.as_deref();
    let reference = literal.and_then(|key| key.strip_prefix("os.environ/"));
    let literal = literal.filter(|_| reference.is_none());
    let named = entry.api_key_env.as_deref().or(reference);
    let Some(variable) = named.or(usual.filter(|_| literal.is_none())) else {
        return Ok(literal.map(str::to_owned));
    };
    // The value is not shown, because it is most likely the key itself.
    ensure!(
        is_variable_name(variable),
        "`api_key_env` of the model `{id}` must be the name of an environment variable"
    );
    let value = env::var(variable).ok().map(|key| key.trim().to_owned());
    let value = value.filter(|key| !key.is_empty());
    let key = value.or(literal.map(str::to_owned)).with_context(|| {
        format!("the model `{id}` needs a key: set the environment variable {variable}")
    })?;
    Ok(Some(key))
}

/// Some keys have only the characters of a name, but they are long and mix small letters with digits.
fn is_variable_name(text: &str) -> bool {
    let has = |test: fn(&u8) -> bool| text.bytes().any(|byte| test(&byte));
    let is_random =
        text.len() >= 2 * SHORTEST_SECRET && has(u8::is_ascii_lowercase) && has(u8::is_ascii_digit);
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_';
    !text.is_empty() && text.chars().all(is_plain) && !is_random
}

/// Masks each text whose field is named like a secret, at any depth, and adds it to `found`.
pub(super) fn mask_fields(fields: &mut Map<String, Value>, found: &mut Vec<String>) {
    for (name, value) in fields {
        let name = name.to_ascii_lowercase();
        let endings = [
            "key",
            "key_id",
            "token",
            "secret",
            "password",
            "authorization",
            "credentials",
        ];
        match value {
            Value::String(text) if endings.iter().any(|ending| name.ends_with(ending)) => {
                found.push(std::mem::replace(text, MASK.to_owned()));
            }
            Value::Object(inner) => mask_fields(inner, found),
            Value::Array(items) => (items.iter_mut().filter_map(Value::as_object_mut))
                .for_each(|inner| mask_fields(inner, found)),
            _ => {}
        }
    }
}

impl Secrets {
    /// Besides the key, the extra headers and whatever looks like a key in the environment, which
    /// an agent inherits.
    pub(super) fn new(key: Option<String>, entry: &ModelEntry) -> Self {
        let inherited = env::vars_os().filter_map(|(name, value)| {
            let name = name.to_str()?.to_ascii_uppercase();
            let mut endings = ["_KEY", "_TOKEN", "_SECRET", "_PASSWORD"].into_iter();
            (endings.any(|ending| name.ends_with(ending))).then_some(value.into_string().ok()?)
        });
        let headers = entry.litellm_params.extra_headers.values().cloned();
        let mut others: Vec<_> = inherited.chain(headers).chain(key.clone()).collect();
        mask_fields(&mut entry.extra_body.clone(), &mut others);
        others.retain(|value| value.len() >= SHORTEST_SECRET);
        Self { key, others }
    }

    pub(super) fn hide_in_reply(&self, text: &str) -> String {
        let hide = |text: String, secret: &String| text.replace(secret, MASK);
        self.others.iter().fold(text.to_owned(), hide)
    }

    /// Also makes the message one short line.
    pub(super) fn hide_in_message(&self, message: &str) -> String {
        let mut message = self.hide_in_reply(message);
        if let Some(key) = self.key.as_ref().filter(|key| key.len() > 3) {
            message = message.replace(key, MASK);
        }
        let words = message.split(|c: char| c.is_whitespace() || c.is_control());
        let line = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
        line.chars().take(LONGEST_MESSAGE).collect()
    }
}
