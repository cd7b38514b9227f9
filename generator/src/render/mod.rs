//! Text for the terminal.

mod excerpt;
mod finding;
mod report;
mod table;
mod trace;

use excerpt::{diagnostic, excerpt};
pub(crate) use finding::{CheckVerdict, Finding, Note, TlcWords, counts};
pub(crate) use report::{evidence, report};
pub(crate) use table::table;
use trace::trace;
