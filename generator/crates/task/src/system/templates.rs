//! Properties that a task has only in words, as the original benchmark has all of its. They are
//! judged only where a binding holds a translation.

use std::fmt::Write;

use board::{Outcome, PropertyKind, PropertyReport, Verdict};
use serde::Deserialize;

use crate::yaml::Text;

#[derive(Debug, Deserialize)]
pub struct Template {
    pub name: Text,
    #[serde(rename = "type")]
    pub(crate) kind: PropertyKind,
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
            ..PropertyReport::default()
        }
    }
}
