//! Text for the terminal.

#[macro_use]
pub(crate) mod progress;

mod excerpt;
pub(crate) mod exit;
mod finding;
mod output;
mod patches;
pub(crate) mod ranking;
mod report;
mod table;
mod trace;

use excerpt::{diagnostic, excerpt};
pub(crate) use finding::{CheckVerdict, Finding, Note, TlcWords, counts};
pub(crate) use report::{evidence, report};
pub(crate) use table::{columns, table};
use trace::trace;
