//! Shows TLA+ text: highlighted with the project's own lexer, and compared line by line.
//! The text only ever becomes text nodes.

mod changes;
mod diff;
mod size;
mod tokens;

pub(crate) use diff::{Layout, SpecDiff};
#[cfg(feature = "ssr")]
pub(crate) use size::is_oversized;
#[cfg(feature = "ssr")]
pub(crate) use tokens::Code;
pub(crate) use tokens::{highlighted_lines, line_view};
