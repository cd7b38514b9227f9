//! What one check of a task found.

/// The check passed if there are no faults.
#[derive(Clone, Debug, Default)]
pub struct Conclusion {
    pub faults: Vec<String>,
    /// What was measured on the way, or why there was nothing to check.
    pub note: String,
    /// What the task's author should look at, though it need not be wrong.
    pub remarks: Vec<String>,
}

impl Conclusion {
    pub fn new(faults: Vec<String>, note: impl Into<String>) -> Self {
        Self {
            faults,
            note: note.into(),
            remarks: Vec::new(),
        }
    }

    pub fn passed(note: impl Into<String>) -> Self {
        Self::new(Vec::new(), note)
    }

    pub fn fault(fault: impl ToString) -> Self {
        Self::new(vec![fault.to_string()], "")
    }

    pub(super) fn no_traces() -> Self {
        Self::passed(format!("not checked: {}", board::Skipped::NO_TRACES))
    }
}
