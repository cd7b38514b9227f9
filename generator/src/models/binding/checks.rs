//! What the checks of a binding find, as text for its author.

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use task::{Submission, Task};

use crate::terminal::exit::{self, Exit};

/// Prints the findings on the submission's binding, which was read from `path`.
pub(crate) fn check(task: &Task, submission: &Submission, path: &Path) -> Result<Exit> {
    let review = phases::review_binding(task, submission)?;
    let translations = phases::review_translations(task, submission)?;
    let path = path.display();
    let mut text = String::new();
    if let Some(cause) = &review.bad_start {
        let _ = writeln!(text, "P3 and P4 cannot start: {cause}");
    }
    for doubt in review.doubts.iter().chain(&translations.faults) {
        let (line, message) = (doubt.line.unwrap_or(1), doubt.cause());
        let _ = writeln!(text, "{path}:{line}: {message}");
    }
    let passes = text.is_empty();
    if passes {
        let _ = writeln!(text, "{path} passes every check.");
    }
    let mut list = |names: &[String], what: &str| {
        if !names.is_empty() {
            let _ = writeln!(text, "{what}: {}", names.join(", "));
        }
    };
    list(
        &review.unmapped,
        "Unmapped variables, whose properties do not run",
    );
    list(&review.unbound, "Unbound actions, which score 0");
    list(
        &review.left_out,
        "Disjuncts that are left out, and lose their point in P2",
    );
    list(
        &translations.lacking,
        "Templates without a translation, which score 0",
    );
    exit::print(&text)?;
    Ok(Exit::judged(passes))
}
