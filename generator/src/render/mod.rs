//! Text for the terminal.

mod excerpt;
mod finding;
mod report;
mod trace;

use excerpt::{diagnostic, excerpt};
pub(crate) use finding::{CheckVerdict, Finding, Note, TlcWords, counts};
pub(crate) use report::{evidence, report};
use trace::trace;
