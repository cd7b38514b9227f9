//! The parts of `--help` that clap does not write itself.

/// The first screen: the commands and nothing else, in 24 lines of 80 columns.
pub(super) const OVERVIEW: &str = "\
{about}
{usage-heading} {usage}
Commands:
{subcommands}{after-help}";

pub(super) const EXIT_STATUSES: &str =
    "Exit status: 0 done, 1 fell short, 2 bad usage or input, 3 a fault of the tool";

/// The end of a command's help. Each line is a shell command.
pub(super) fn examples(lines: &[&str]) -> String {
    match lines {
        [line] => format!("Example: {line}"),
        _ => format!("Examples:\n  {}", lines.join("\n  ")),
    }
}
