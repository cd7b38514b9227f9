//! Puts a binding's translations in the place of a task's templates.

use super::Task;
use crate::InputError;
use crate::error::unknown;
use crate::properties::{self, Property};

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
        let mut task = Self::read(&self.id, &self.files, translations)?;
        // The files know nothing of what `with_traces` changed.
        task.revision.clone_from(&self.revision);
        task.traces.clone_from(&self.traces);
        task.properties.bounds.clone_from(&self.properties.bounds);
        task.check_links()?;
        Ok(task)
    }
}
