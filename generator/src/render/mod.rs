//! Text for the terminal.

mod diagnostic;
mod excerpt;
mod finding;
mod report;
mod trace;

use diagnostic::diagnostic;
use excerpt::excerpt;
pub(crate) use finding::{CheckVerdict, Finding, Note, TlcWords, counts};
pub(crate) use report::{evidence, report};
use trace::trace;
