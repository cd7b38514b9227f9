//! Puts a binding's translations in the place of a task's templates.

use super::Task;
use crate::InputError;
use crate::properties::{self, Property};

impl Task {
    /// This task, with these properties in place of the templates that have their names.
    pub fn with_translations(&self, translations: Vec<Property>) -> Result<Self, InputError> {
        let templates = &self.properties.templates;
        for property in &translations {
            let name = &property.name;
            let known = templates.iter().map(|template| &template.name);
            if templates[name.position(properties::FILE, "template", known)?].kind
                != property.kind()
            {
                let message = format!("`{name}` has another `type` than its template");
                return Err(InputError::at(properties::FILE, name.line, message));
            }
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
