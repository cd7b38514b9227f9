//! Progress on standard error: bars on a terminal, and lines that do not tear them.

use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use super::output::{harmless, write};

/// Stands in for the standard macro in the whole crate, which panics on a closed pipe and would
/// pass escape codes on.
macro_rules! eprintln {
    ($($argument:tt)*) => {
        $crate::terminal::progress::note(&format!($($argument)*))
    };
}

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Prints a line above the bars.
pub(crate) fn note(line: &str) {
    let line = harmless(line) + "\n";
    // If standard error cannot be written, there is nowhere to say so.
    above(|| write(std::io::stderr().lock(), &line).ok());
}

/// For what is found again on each board.
pub(crate) fn warn_once(warning: String) {
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if GIVEN
        .lock()
        .is_ok_and(|mut given| given.insert(warning.clone()))
    {
        note(&format!("warning: {warning}"));
    }
}

/// Takes the bars away while something is printed.
pub(crate) fn above<R>(print: impl FnOnce() -> R) -> R {
    BARS.suspend(print)
}

/// Adds a bar of so many steps, with a label before it and room for a message after it.
pub(crate) fn bar(label: String, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix:28} {bar:20} {pos}/{len} {elapsed:>4} {msg}");
    let style = style.expect("the template is sound");
    let bar = BARS.add(ProgressBar::new(steps).with_style(style).with_prefix(label));
    bar.enable_steady_tick(Duration::from_secs(1));
    bar
}

/// Adds a spinner, for work that has a message but no count of steps.
pub(crate) fn spinner() -> ProgressBar {
    let spinner = BARS.add(ProgressBar::new_spinner());
    spinner.enable_steady_tick(Duration::from_millis(200));
    spinner
}

/// Names a piece of work while it lasts. A log gets a line instead, so that it names the work that
/// was under way if the process is killed.
pub(crate) fn under_way(work: String) -> ProgressBar {
    if BARS.is_hidden() {
        note(&work);
        return ProgressBar::hidden();
    }
    spinner().with_message(work)
}
