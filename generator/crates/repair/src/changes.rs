//! How two versions of a spec differ.

use similar::TextDiff;
use task::Submission;

use crate::fix::Edit;

/// One edit for each run of lines that differs.
pub(crate) fn hunks(before: &Submission, after: &Submission) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (extension, old, new) in files(before, after) {
        for group in TextDiff::from_lines(&old, &new).grouped_ops(0) {
            let removed: usize = group.iter().map(|op| op.old_range().len()).sum();
            let added: usize = group.iter().map(|op| op.new_range().len()).sum();
            let line = group[0].new_range().start + 1;
            edits.push(Edit {
                rule: "model",
                location: format!("{}.{extension}:{line}", after.module()),
                summary: format!("Lines removed: {removed}, added: {added}"),
            });
        }
    }
    edits
}

pub(crate) fn diff(before: &Submission, after: &Submission) -> String {
    let mut text = String::new();
    for (extension, old, new) in files(before, after) {
        let name = format!("{}.{extension}", before.module());
        let diff = TextDiff::from_lines(&old, &new);
        let repaired = format!("repaired/{name}");
        text += &diff.unified_diff().header(&name, &repaired).to_string();
    }
    text
}

/// The spec and the cfg of both versions, each ending in one line break.
fn files(before: &Submission, after: &Submission) -> [(&'static str, String, String); 2] {
    let lines = |text: &str| {
        text.trim_end()
            .lines()
            .flat_map(|line| [line, "\n"])
            .collect()
    };
    let config = |it: &Submission| lines(it.config.as_deref().unwrap_or_default());
    [
        ("tla", lines(&before.spec), lines(&after.spec)),
        ("cfg", config(before), config(after)),
    ]
}
