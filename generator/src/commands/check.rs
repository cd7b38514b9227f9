//! `check`: the engine alone, on any TLA+.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::Result;
use tla_check::Simulation;

use super::flags::EngineArgs;
use crate::scoring::check::Check;
use crate::terminal::exit::{self, Exit};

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
    /// Threads for the search; the result is the same for any number, unless a state comes close to --max-steps
    #[arg(long, value_name = "N", default_value = "1")]
    workers: NonZeroUsize,
    /// Stop, as bounded, at this many distinct states [default: 50000000]
    #[arg(long, value_name = "N")]
    max_states: Option<u64>,
    /// The evaluation steps allowed for the initial states, one state's successors, or its checks [default: 1000000000]
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    /// Take this many random walks instead of searching; they check no temporal property
    #[arg(long, value_name = "WALKS")]
    simulate: Option<NonZeroU64>,
    /// The most states in one walk
    #[arg(long, value_name = "N", default_value = "100", requires = "simulate")]
    depth: NonZeroU32,
    /// The seed of the walks
    #[arg(long, value_name = "N", default_value_t = 0, requires = "simulate")]
    seed: u64,
    /// Write the counterexample, if there is one, in Apalache's Informal Trace Format
    #[arg(long, value_name = "FILE")]
    itf: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let check = Check {
        spec: args.spec,
        syntax: args.syntax,
        config: args.config,
        library: args.library,
        workers: args.workers,
        max_states: args.max_states,
        max_steps: args.max_steps,
        simulation: args.simulate.map(|walks| Simulation {
            seed: args.seed,
            walks: walks.get(),
            depth: args.depth.get(),
        }),
        itf: args.itf,
    };
    let finding = check.run(args.engine.tlc()?.as_ref())?;
    exit::print(&if args.json {
        finding.json()
    } else {
        finding.text()
    })?;
    check.save_trace(&finding)?;
    Ok(finding.exit())
}
