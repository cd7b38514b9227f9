//! What a task's files say about a system: its contract and properties, and the formulas in them.

pub mod formulas;
pub mod manifest;
pub mod oracle;
pub mod properties;
pub(crate) mod templates;
