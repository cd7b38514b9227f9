//! What one rule makes of a spec, and how that is recorded.

use serde::Serialize;
use task::Submission;

pub(crate) struct Fix {
    pub(crate) submission: Submission,
    pub(crate) edit: Edit,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Edit {
    /// The original benchmark's id of the allowed edit, or `model`.
    pub(crate) rule: &'static str,
    /// The file, and the line as the text stood at the time.
    pub(crate) location: String,
    pub(crate) summary: String,
}

impl Fix {
    /// `old` with another spec. The edit is recorded at this byte of the old one.
    pub(crate) fn of_spec(
        old: &Submission,
        spec: String,
        offset: usize,
        rule: &'static str,
        summary: String,
    ) -> Self {
        let location = format!("{}.tla:{}", old.module(), line_of(&old.spec, offset));
        Self {
            edit: Edit {
                rule,
                location,
                summary,
            },
            submission: Submission {
                spec,
                ..old.clone()
            },
        }
    }

    /// The same for its cfg.
    pub(crate) fn of_config(
        old: &Submission,
        config: String,
        offset: usize,
        rule: &'static str,
        summary: String,
    ) -> Self {
        let mut submission = old.clone();
        let before = submission.config.replace(config).unwrap_or_default();
        let location = format!("{}.cfg:{}", old.module(), line_of(&before, offset));
        let edit = Edit {
            rule,
            location,
            summary,
        };
        Self { submission, edit }
    }
}

fn line_of(text: &str, offset: usize) -> usize {
    let before = text.bytes().take(offset);
    1 + before.filter(|&byte| byte == b'\n').count()
}
