//! What a further call adds to the prompt: the previous attempt, and the faults found in it.

use std::fmt::Write;

use board::{Problem, Report, Verdict};
use task::Submission;

use crate::models::providers::Stop;

/// How many faults are told, and how many characters of each.
const FAULTS: usize = 20;
const FAULT_LENGTH: usize = 500;

/// None if there is nothing to mend. A failure of the tool is not the model's to mend.
pub(super) fn addendum(submission: &Submission, report: &Report, stop: Stop) -> Option<String> {
    let faults = faults(submission, report);
    if faults.is_empty() || report.is_incomplete() {
        return None;
    }
    let mut text = format!("\n## Your previous attempt\n\n{}", submission.in_fences());
    if stop == Stop::Truncated {
        text += "It was cut off at the limit on a reply's length.\n\n";
    }
    text += "## What is wrong with it\n\n";
    for fault in faults.iter().take(FAULTS) {
        let start = String::from_iter(fault.chars().take(FAULT_LENGTH));
        let _ = writeln!(text, "- {start}");
    }
    Some(text + "\nReply with the whole corrected module and its configuration, as before.\n")
}

fn faults(submission: &Submission, report: &Report) -> Vec<String> {
    let errors = report.syntax.errors.iter().chain(&report.runtime.errors);
    let mut faults: Vec<_> = errors.map(|it| describe(it, submission)).collect();
    for action in &report.runtime.actions {
        if action.outcome.verdict == Verdict::Fail {
            let error = action.error.as_ref().map(|it| describe(it, submission));
            let cause = error.or(action.outcome.reason.clone()).unwrap_or_default();
            faults.push(format!("The action {}: {cause}", action.name));
        }
    }
    faults
}

fn describe(problem: &Problem, submission: &Submission) -> String {
    let mut text = problem.message.clone();
    if let Some(at) = &problem.location {
        text = format!(
            "{}, line {}, column {}: {text}",
            at.file, at.line, at.column
        );
        let lines = submission.file(&at.file).map(str::lines);
        if let Some(line) = lines.and_then(|mut it| it.nth(at.line.saturating_sub(1) as usize)) {
            let _ = write!(text, "\n  The line is: {}", line.trim());
        }
    }
    for hint in &problem.hints {
        let _ = write!(text, "\n  Hint: {hint}");
    }
    text
}
