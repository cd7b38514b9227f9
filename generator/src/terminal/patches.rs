//! The verdict on each patch of a fork, for the terminal.

use board::{PatchReport, PatchVerdict};

/// A line for each patch, and for one that was not read, what the fork does. Empty without patches.
pub(super) fn verdicts(patches: &[PatchReport]) -> String {
    if patches.is_empty() {
        return String::new();
    }
    let is_read = |report: &&PatchReport| report.verdict == PatchVerdict::Read;
    let read = patches.iter().filter(is_read).count();
    let mut text = format!("\nPatches: {read} of {} read\n", patches.len());
    for report in patches {
        let (patch, verdict, windows) = (&report.patch, report.verdict.name(), report.windows);
        text += &format!(
            "  {verdict:<8} {}: follows the fork in {} of {windows} deciding windows, and the original in {}\n",
            patch.id, report.follows_fork, report.follows_original
        );
        if is_read(&report) {
            continue;
        }
        if let Some(change) = patch.changes.first() {
            let (file, line) = (&change.file, change.line);
            text += &format!("           {file}:{line}: {}\n", patch.patched);
        }
        if let Some(reason) = &report.reason {
            text += &format!("           not tried: {reason}\n");
        }
    }
    text
}
