//! Text for the terminal.

mod excerpt;
mod report;

use excerpt::excerpt;
pub(crate) use report::report;
