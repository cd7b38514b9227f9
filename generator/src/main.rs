//! The `sysmobench` command: parses the arguments, runs one subcommand and prints its error once.

fn main() {}
