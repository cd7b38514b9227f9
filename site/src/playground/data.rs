//! What the playground starts from: the specs that it can open, and the tasks that it can score on.

use serde::{Deserialize, Serialize};

use crate::evidence::Guide;
use crate::shared::catalogue::Catalogue;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct PlaygroundData {
    pub(crate) catalogue: Catalogue,
    pub(crate) tasks: Vec<TaskLabel>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TaskLabel {
    pub(crate) id: String,
    pub(crate) name: String,
    /// The name that the spec's module must have.
    pub(crate) module: String,
    pub(crate) guide: Guide,
}

impl TaskLabel {
    /// Where the reader's own draft for this task is stored.
    pub(super) fn slot(&self) -> String {
        format!("own/{}", self.id)
    }
}

impl PlaygroundData {
    pub(super) fn task(&self, id: &str) -> Option<&TaskLabel> {
        self.tasks.iter().find(|task| task.id == id)
    }

    /// The task that a module of the text is named for.
    pub(super) fn task_named_in(&self, text: &str) -> Option<&TaskLabel> {
        let mut modules = text.lines().filter_map(tla_syntax::module_name);
        modules.find_map(|name| self.tasks.iter().find(|task| task.module == name))
    }
}
