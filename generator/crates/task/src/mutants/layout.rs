//! Replaces stretches of TLA+ without changing what its alignment means, or any line's number.

use std::ops::Range;

/// A stretch of the text, and what to put there.
pub(super) type Replacement = (Range<usize>, String);

/// `text` with these replacements, which are in order and apart.
pub(super) fn replaced(text: &str, replacements: &[Replacement]) -> String {
    let backwards = replacements.iter().rev();
    backwards.fold(text.to_owned(), |text, (range, new)| {
        replace(&text, range, new)
    })
}

fn replace(text: &str, range: &Range<usize>, new: &str) -> String {
    let (before, old, after) = (
        &text[..range.start],
        &text[range.clone()],
        &text[range.end..],
    );
    let (rest_of_line, later) = after.split_at(after.find('\n').unwrap_or(after.len()));
    let end_column = last_line(&text[..range.end]).chars().count();
    if old.contains('\n') {
        let gap = "\n".repeat(old.matches('\n').count());
        let indent = if rest_of_line.trim().is_empty() {
            0
        } else {
            end_column
        };
        return format!("{before}{new}{gap}{}{after}", " ".repeat(indent));
    }
    // A bullet further along the line must stay above those of its list on later lines.
    if !["/\\", "\\/", "∧", "∨"]
        .iter()
        .any(|bullet| rest_of_line.contains(bullet))
    {
        return format!("{before}{new}{after}");
    }
    let width = old.chars().count();
    let growth = " ".repeat(new.len().saturating_sub(width));
    let mut result = format!("{before}{new:width$}{rest_of_line}");
    let mut is_further_along = true;
    for line in later.split('\n').skip(1) {
        let indent = line.len() - line.trim_start().len();
        is_further_along &= indent >= end_column || line.trim().is_empty();
        let shift = if is_further_along && !line.is_empty() {
            &*growth
        } else {
            ""
        };
        result += &format!("\n{shift}{line}");
    }
    result
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or(text)
}
