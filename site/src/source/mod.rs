//! Shows TLA+ text: highlighted with the project's own lexer, and compared line by line.
//! The text only ever becomes text nodes.

mod changes;
mod diff;
mod size;
mod tokens;

#[cfg(feature = "ssr")]
pub(crate) use changes::lines_in_sight;
pub(crate) use diff::{Layout, SpecDiff};
#[cfg(feature = "ssr")]
pub(crate) use size::is_oversized;

pub(crate) use tokens::{Code, Line, highlighted_lines};
