//! Evaluates and model-checks TLA+ specifications.
