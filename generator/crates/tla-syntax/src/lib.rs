//! Reads TLA+ modules and configurations, and checks their names, arities and levels.
