//! The files of one entry on one system. They depend on no other cell, so that they can be made as
//! soon as it is scored, and kept for as long as it does not change.

mod index;
mod listing;
mod pages;
mod run_page;
mod runs;

pub use index::CellIndex;
pub(super) use index::{Tallies, Tally};
pub use pages::CellPages;
