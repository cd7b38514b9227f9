//! The verdict on each patch of a fork, for the terminal.

use std::fmt::Write;

use board::{PatchReport, PatchVerdict};

/// A line for each patch, and for one that was not read, what the fork does. Empty without patches.
pub(super) fn verdicts(patches: &[PatchReport]) -> String {
    if patches.is_empty() {
        return String::new();
    }
    let read = patches
        .iter()
        .filter(|it| it.verdict == PatchVerdict::Read)
        .count();
    let mut text = format!("\nPatches: {read} of {} read\n", patches.len());
    for report in patches {
        let PatchReport {
            patch,
            windows,
            follows_fork,
            follows_original,
            ..
        } = report;
        let _ = writeln!(
            text,
            "  {:<8} {}: follows the fork in {follows_fork} of {windows} deciding windows, and the original in {follows_original}",
            report.verdict.name(),
            patch.id
        );
        if report.verdict == PatchVerdict::Read {
            continue;
        }
        for change in patch.changes.iter().take(1) {
            let _ = writeln!(
                text,
                "           {}:{}: {}",
                change.file, change.line, patch.patched
            );
        }
        if let Some(reason) = &report.reason {
            let _ = writeln!(text, "           not tried: {reason}");
        }
    }
    text
}
