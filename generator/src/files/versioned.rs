//! Stored JSON and YAML. Each file has a `format`, which is checked before anything else, so that
//! a newer file is refused as newer and not for its unknown keys.

use anyhow::{Result, anyhow, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The version of the data folder's formats that this release reads and writes.
pub(crate) const FORMAT: u32 = 1;

#[derive(Deserialize)]
struct Version {
    format: Option<u32>,
}

pub(crate) fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    check(serde_json::from_str(text)?)?;
    serde_json::from_str(text).map_err(explain)
}

pub(crate) fn from_yaml<T: DeserializeOwned>(text: &str) -> Result<T> {
    check(serde_saphyr::from_str(text).map_err(explain)?)?;
    serde_saphyr::from_str(text).map_err(explain)
}

/// [`from_yaml`], for a file that the original benchmark also has. Without `format` it is format 1.
pub(crate) fn from_yaml_with_optional_format<T: DeserializeOwned>(text: &str) -> Result<T> {
    let version: Version = serde_saphyr::from_str(text).map_err(explain)?;
    if version.format.is_some() {
        check(version)?;
    }
    serde_saphyr::from_str(text).map_err(explain)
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

fn check(version: Version) -> Result<()> {
    match version.format {
        Some(FORMAT) => Ok(()),
        Some(newer) if newer > FORMAT => {
            bail!("it has format {newer}, and this release reads up to {FORMAT}; update sysmobench")
        }
        _ => bail!("it needs the key `format`, with the value {FORMAT}"),
    }
}

/// The error's first line, with the nearest known word for an unknown key or choice.
fn explain(error: impl ToString) -> anyhow::Error {
    let message = error.to_string();
    let message = message
        .lines()
        .next()
        .unwrap_or_default()
        .trim_start_matches("error: ");
    let hint = message.split_once("unknown ").and_then(|(_, rest)| {
        let (word, known) = rest.split_once('`')?.1.split_once('`')?;
        Some(super::suggestion(word, known.split(['`', ',', ' '])))
    });
    anyhow!("{message}{}", hint.unwrap_or_default())
}
