//! The published board: the original benchmark's figures, as `published/figures.json` keeps them.

mod figures;
mod import;
mod layout;
mod row;
mod source;
mod stored;
mod table;

pub(crate) use figures::PublishedBoard;
pub(crate) use source::ImportFile;
