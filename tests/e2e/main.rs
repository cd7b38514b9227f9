//! The end-to-end tests, as one binary so that they are linked once.

mod bindings;
mod build;
mod check;
mod models;
mod score;
mod serve;
mod system;
mod tables;
mod tlc;
mod usage;
