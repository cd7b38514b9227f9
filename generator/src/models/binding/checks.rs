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
        let (line, message) = (doubt.line.unwrap_or(1), &doubt.message);
        let _ = writeln!(text, "{path}:{line}: {message}");
    }
    let passes = text.is_empty();
    if passes {
        let _ = writeln!(text, "{path} passes every check.");
    }
    for (what, names) in [
        (
            "Unmapped variables, whose properties do not run",
            &review.unmapped,
        ),
        ("Unbound actions, which score 0", &review.unbound),
        (
            "Disjuncts that are left out, and lose their point in P2",
            &review.left_out,
        ),
        (
            "Templates without a translation, which score 0",
            &translations.lacking,
        ),
    ] {
        if !names.is_empty() {
            let _ = writeln!(text, "{what}: {}", names.join(", "));
        }
    }
    exit::print(&text)?;
    Ok(if passes { Exit::Done } else { Exit::FellShort })
}
