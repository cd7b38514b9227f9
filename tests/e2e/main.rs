//! The end-to-end tests, as one binary so that they are linked once.

mod build;
mod models;
mod serve;
mod tables;
mod usage;
