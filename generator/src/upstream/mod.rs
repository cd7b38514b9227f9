//! All that exists for the original benchmark: its flags, its importers, its tables and its board.

pub(crate) mod experiment;
mod import;
mod imported;
pub(crate) mod published;
pub(crate) mod reweighted;
pub(crate) mod single_cell;
pub(crate) mod tables;

pub(crate) use import::import;
