//! How a command ends. It returns `Ok(Exit)` once it has a result, and otherwise an error, which
//! counts as bad input unless it went through [`fault`].

use std::io::{self, IsTerminal};

use super::output::{harmless, write};

/// The exit status of the process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Done = 0,
    /// The spec or the task fell short.
    FellShort = 1,
    BadInput = 2,
    /// The tool or its machine failed.
    Fault = 3,
}

impl Exit {
    /// [`Self::Done`] for a spec or a task that `passes`, and else [`Self::FellShort`].
    pub(crate) fn judged(passes: bool) -> Self {
        if passes { Self::Done } else { Self::FellShort }
    }
}

/// Marks an error as a fault of the tool or its machine, such as a full disk.
pub(crate) fn fault(error: impl Into<anyhow::Error>) -> anyhow::Error {
    Fault(error.into()).into()
}

/// Writes a result to standard output.
pub(crate) fn print(text: &str) -> anyhow::Result<()> {
    write(io::stdout().lock(), &harmless(text)).map_err(fault)
}

/// [`print`], for a text that a file or a program must get to the byte.
pub(crate) fn print_exactly(text: &str) -> anyhow::Result<()> {
    match io::stdout().is_terminal() {
        true => print(text),
        false => write(io::stdout().lock(), text).map_err(fault),
    }
}

/// Prints an error with its causes, and says which status it earns.
pub(crate) fn report(error: &anyhow::Error) -> Exit {
    eprintln!("error: {error:#}");
    if error.is::<Fault>() {
        Exit::Fault
    } else {
        Exit::BadInput
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
struct Fault(anyhow::Error);
