//! The end-to-end tests, as one binary so that they are linked once.

mod bindings;
#[cfg(feature = "browser")]
mod browser;
mod build;
mod check;
mod common;
mod contributing;
mod controls;
mod fork_board;
mod forks;
mod formats;
mod layout;
mod models;
mod paper;
mod private;
mod provenance;
mod replies;
mod safety;
mod saved_files;
mod score;
mod serve;
mod strength;
mod system;
mod tables;
mod tlc;
mod usage;
