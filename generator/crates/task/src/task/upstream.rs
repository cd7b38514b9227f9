//! Reads the task files of the original benchmark, which have no contract, and says what each
//! still needs to become a task.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Json;

use crate::InputError;
use crate::error::quoted;
use crate::trace::{is_trace, window_needs};
use crate::{manifest, properties, yaml};

#[derive(Deserialize)]
struct Manifest {
    format: Option<Json>,
    contract: Option<Json>,
    #[serde(default)]
    repository: BTreeMap<String, Json>,
    #[serde(default)]
    tv: Validation,
}

#[derive(Default, Deserialize)]
struct Validation {
    #[serde(default)]
    target_actions: Vec<String>,
}

#[derive(Deserialize)]
struct Templates {
    format: Option<Json>,
    invariants: Vec<Template>,
}

#[derive(Deserialize)]
struct Template {
    name: String,
    tla_example: Option<String>,
}

/// Refuses a folder whose `task.yaml` is upstream's, listing all that its files still need.
pub(super) fn refuse(files: &BTreeMap<String, String>) -> Result<(), InputError> {
    let text = |file| files.get(file).map_or("", String::as_str);
    let Ok(task) = yaml::parse::<Manifest>(manifest::FILE, text(manifest::FILE)) else {
        return Ok(());
    };
    if task.format.is_some() || task.contract.is_some() || task.repository.is_empty() {
        return Ok(());
    }
    let mut needs = vec![
        "`format: 1` and `trace_origin`".to_owned(),
        "a `contract`, with constants, observed variables and actions".to_owned(),
    ];
    if !task.tv.target_actions.is_empty() {
        let actions = quoted(&task.tv.target_actions);
        needs.push(format!(
            "the real call and the parameters of {actions}, in place of `tv`"
        ));
    }
    if !task.repository.contains_key("commit") {
        needs.push("a pinned `repository.commit`, in place of the branch".to_owned());
    }
    needs.push("the `sha256` of each source file".to_owned());
    needs.extend(template_needs(text(properties::FILE)));
    for (file, text) in files {
        if is_trace(file, "") {
            needs.extend(window_needs(text).map(|needs| format!("{file}: {needs}")));
        }
    }
    let message = format!(
        "this is a task of the original benchmark. To be scored it still needs:\n  - {}",
        needs.join("\n  - ")
    );
    Err(InputError::at(manifest::FILE, 1, message))
}

/// Refuses an `invariants.yaml` that holds upstream's templates.
pub(super) fn refuse_templates(text: &str) -> Result<(), InputError> {
    template_needs(text).map_or(Ok(()), |needs| {
        let message = format!("these are templates of the original benchmark; they need {needs}. One that is to be translated for each spec goes under `templates`");
        Err(InputError::at(properties::FILE, 1, message))
    })
}

fn template_needs(text: &str) -> Option<String> {
    let file: Templates = yaml::parse(properties::FILE, text).ok()?;
    let templates = file
        .invariants
        .iter()
        .filter(|template| template.tla_example.is_some());
    let names = quoted(templates.map(|template| &template.name));
    (file.format.is_none() && !names.is_empty())
        .then(|| format!("a formula over the observed variables, bounds and a witness for {names}"))
}
