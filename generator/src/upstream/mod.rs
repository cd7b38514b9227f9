//! All that exists for the original benchmark: its flags, its importers, its tables and its board.

pub(crate) mod experiment;
pub(crate) mod imported;
pub(crate) mod published;
pub(crate) mod single_cell;
pub(crate) mod tables;
