//! The end-to-end tests, as one binary so that they are linked once.

mod usage;
