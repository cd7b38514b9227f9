//! The files of one entry on one system. They depend on no other cell, so that they can be made as
//! soon as it is scored, and kept for as long as it does not change.

mod figures_page;
mod heading;
mod index;
mod listing;
mod pages;
mod patch_page;
mod run_page;
mod runs;

pub use index::CellIndex;
pub(super) use index::Tallies;
pub use pages::CellPages;
