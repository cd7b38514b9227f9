//! Properties that a task has only in words, as the original benchmark has all of its. They are
//! judged only where a binding holds a translation.

use std::fmt::Write;

use board::{Outcome, PropertyKind, PropertyReport, Verdict};
use serde::Deserialize;

use crate::InputError;
use crate::Task;
use crate::error::unknown;
use crate::properties::{self, Property};
use crate::yaml::Text;

#[derive(Debug, Deserialize)]
pub struct Template {
    pub name: Text,
    #[serde(rename = "type")]
    kind: PropertyKind,
    natural_language: String,
    formal_description: Option<String>,
    tla_example: Option<String>,
}

impl Template {
    /// Its part of a translator's prompt.
    pub fn section(&self) -> String {
        let kind = match self.kind {
            PropertyKind::Safety => "safety",
            PropertyKind::Liveness => "liveness",
        };
        let (name, meaning) = (&self.name, self.natural_language.trim());
        let mut text = format!("### {name} ({kind})\n\n{meaning}\n\n");
        if let Some(description) = &self.formal_description {
            let _ = writeln!(text, "{}\n", description.trim());
        }
        if let Some(example) = &self.tla_example {
            let _ = writeln!(text, "```\n{}\n```\n", example.trim_end());
        }
        text
    }

    pub fn untranslated(&self) -> PropertyReport {
        PropertyReport {
            name: self.name.text.clone(),
            kind: self.kind,
            outcome: Outcome::because(Verdict::NotRun, "it is a template, with no translation"),
            observations: 0,
            error: None,
            counterexample: None,
        }
    }
}

impl Task {
    /// This task, with these properties in place of the templates that have their names.
    pub fn with_translations(&self, translations: Vec<Property>) -> Result<Self, InputError> {
        let templates = &self.properties.templates;
        for property in &translations {
            let name = &property.name;
            let message = match templates.iter().find(|it| it.name.text == name.text) {
                Some(template) if template.kind == property.kind() => continue,
                Some(_) => format!("`{name}` has another `type` than its template"),
                None => unknown(
                    "template",
                    &name.text,
                    templates.iter().map(|it| &*it.name.text),
                ),
            };
            return Err(InputError::at(properties::FILE, name.line, message));
        }
        let mut task = Self::load_with(&self.id, &self.files, translations)?;
        // The files know nothing of what `with_traces` changed.
        task.traces.clone_from(&self.traces);
        task.properties.bounds.clone_from(&self.properties.bounds);
        Ok(task)
    }
}
