//! `check`: the engine alone, on any TLA+.

mod builtin;
mod tlc;

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::commands::flags::EngineArgs;
use crate::store::files;
use crate::terminal::exit::{self, Exit};

/// Reading a module can take a hundred times its size in memory.
const MAX_MODULE_BYTES: u64 = 8 << 20;

// The summaries that both engines give.
const ACCEPTED: &str = "The spec is well formed.";
const REJECTED: &str = "The spec is rejected.";
const NO_FAULT: &str = "No fault found.";
const ASSUMPTION: &str = "An assumption fails.";
const ERROR: &str = "An error stopped the check.";
const DEADLOCK: &str = "Deadlock: no step is possible from the last state. \
    If the spec is meant to end, put `CHECK_DEADLOCK FALSE` in the configuration.";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The module, a .tla file
    spec: PathBuf,
    /// Only check that SANY would accept it
    #[arg(long, conflicts_with_all = ["config", "simulate", "itf"])]
    syntax: bool,
    /// The TLC configuration [default: the .cfg file beside the module]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Another folder to look for modules in; may be repeated
    #[arg(long, value_name = "DIR")]
    library: Vec<PathBuf>,
    /// Threads for the search; the result is the same for any number
    #[arg(long, value_name = "N", default_value = "1")]
    workers: NonZeroUsize,
    /// Stop, as bounded, at this many distinct states [default: 50000000]
    #[arg(long, value_name = "N")]
    max_states: Option<u64>,
    /// The evaluation steps allowed for any one state [default: 1000000000]
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    /// Take this many random walks instead of searching every state
    #[arg(long, value_name = "WALKS")]
    simulate: Option<NonZeroU64>,
    /// The most states in one walk
    #[arg(long, value_name = "N", default_value = "100", requires = "simulate")]
    depth: NonZeroU32,
    /// The seed of the walks
    #[arg(long, value_name = "N", default_value_t = 0, requires = "simulate")]
    seed: u64,
    /// Write the counterexample, if there is one, as ITF JSON
    #[arg(long, value_name = "FILE")]
    itf: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    for folder in &args.library {
        ensure!(
            folder.is_dir(),
            "the library {} is not a folder",
            folder.display()
        );
    }
    let finding = match args.engine.tlc()? {
        Some(tlc) => tlc::examine(&args, &tlc)?,
        None => builtin::examine(&args)?,
    };
    exit::print(&if args.json {
        finding.json()
    } else {
        finding.text()
    })?;
    if let Some(path) = args
        .itf
        .as_ref()
        .filter(|_| !finding.trace.steps.is_empty())
    {
        files::write_atomically(path, format!("{:#}\n", finding.trace.to_itf()))?;
    }
    Ok(finding.exit())
}

impl Args {
    /// The file of this name beside the spec, or else in a library.
    fn find(&self, name: &str) -> Option<PathBuf> {
        let in_libraries = self.library.iter().map(|folder| folder.join(name));
        [self.spec.with_file_name(name)]
            .into_iter()
            .chain(in_libraries)
            .find(|path| path.is_file())
    }

    fn config_path(&self) -> Result<PathBuf> {
        let beside = self.spec.with_extension("cfg");
        ensure!(
            self.config.is_some() || beside.exists(),
            "there is no {}; name a configuration with --config, or pass --syntax",
            beside.display()
        );
        Ok(self.config.clone().unwrap_or(beside))
    }
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
