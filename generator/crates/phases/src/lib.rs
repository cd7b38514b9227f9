//! Scores a TLA+ specification against a task in four phases.
