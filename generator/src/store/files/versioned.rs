//! Stored JSON and YAML. Each file has a `format`, which is checked before anything else, so that
//! a newer file is refused as newer and not for its unknown keys.

use anyhow::{Context, Result, anyhow};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use task::InputError;
use task::yaml::FORMAT;
use task::{error, yaml};

#[derive(Deserialize)]
struct Version<T> {
    format: Option<T>,
}

pub(crate) fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    let version: Version<u32> = serde_json::from_str(text)?;
    let missing = || format!("it needs the key `format`, with the value {FORMAT}");
    yaml::check_format("", 1, version.format.with_context(missing)?)
        .map_err(|error| anyhow!(error.cause()))?;
    serde_json::from_str(text).map_err(|error| anyhow!(error::json_cause(&error)))
}

pub(crate) fn from_yaml<T: DeserializeOwned>(text: &str) -> Result<T> {
    yaml::read("", text).map_err(without_file)
}

/// [`from_yaml`], for a file that the original benchmark also has. Without `format` it is format 1.
pub(crate) fn from_yaml_with_optional_format<T: DeserializeOwned>(text: &str) -> Result<T> {
    let version: Version<IgnoredAny> = yaml::parse("", text).map_err(without_file)?;
    match version.format {
        Some(_) => from_yaml(text),
        None => yaml::parse("", text).map_err(without_file),
    }
}

pub(crate) fn to_json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value)? + "\n")
}

/// Writes a flat record. Its values are in JSON's syntax, which is also YAML's.
pub(crate) fn to_yaml(record: &impl Serialize) -> Result<String> {
    let record = serde_json::to_value(record)?;
    let fields = record.as_object().into_iter().flatten();
    let given = fields.filter(|(_, value)| !value.is_null());
    Ok(given
        .map(|(key, value)| format!("{key}: {value}\n"))
        .collect())
}

/// The caller knows the file's path, and adds it.
fn without_file(error: InputError) -> anyhow::Error {
    match error.line {
        Some(line) => anyhow!("line {line}: {}", error.cause()),
        None => anyhow!(error.cause()),
    }
}
