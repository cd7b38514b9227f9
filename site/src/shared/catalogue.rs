//! The list of all specs on the site.

use serde::{Deserialize, Serialize};

use crate::shared::widgets::Choices;

/// A name for addresses and one for readers.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Label {
    pub(crate) id: String,
    pub(crate) name: String,
}

/// One spec of the evaluated board.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SpecLabel {
    /// `<entry>/<system>/run_<n>`, with `_repaired` for a repair.
    pub(crate) key: String,
    pub(crate) entry: Label,
    pub(crate) system: Label,
    /// `Run 2`, or `Run 2, repaired`.
    pub(crate) run: String,
    pub(crate) is_reference: bool,
    pub(crate) is_control: bool,
    pub(crate) lines: usize,
    /// None if the tool failed on it.
    pub(crate) overall: Option<f64>,
}

/// Every spec, by system and then by entry.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Catalogue(pub(crate) Vec<SpecLabel>);

impl Catalogue {
    pub(crate) fn spec(&self, key: &str) -> Option<&SpecLabel> {
        self.0.iter().find(|spec| spec.key == key)
    }

    pub(crate) fn reference(&self, system: &str) -> Option<&SpecLabel> {
        let mut references = self.0.iter().filter(|spec| spec.is_reference);
        references.find(|spec| spec.system.id == system)
    }
}

/// The distinct entries or systems.
pub(crate) fn choices_of<'a>(labels: impl Iterator<Item = &'a Label>) -> Choices {
    let mut choices = Choices::new();
    for Label { id, name } in labels {
        if choices.iter().all(|(known, _)| known != id) {
            choices.push((id.clone(), name.clone()));
        }
    }
    choices
}

/// One thing that cost a spec a point.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Fault {
    pub(crate) cause: String,
    /// The action or property, if it belongs to one.
    pub(crate) subject: String,
    pub(crate) summary: String,
    /// Where the spec's page shows it.
    pub(crate) anchor: String,
}
