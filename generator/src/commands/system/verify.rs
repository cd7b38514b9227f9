//! `system verify`: runs all of a task's checks, and names whatever is missing or inconsistent.

use std::path::PathBuf;

use anyhow::Result;

use crate::commands::flags::{DataArgs, EngineArgs};
use crate::scoring::proof::Proof;
use crate::scoring::threads;
use crate::store::tasks;
use crate::terminal::exit::{self, Exit};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The systems or forks to prove
    #[arg(
        value_name = "ID",
        required_unless_present = "all",
        conflicts_with = "all"
    )]
    ids: Vec<String>,
    /// Prove every system and fork
    #[arg(long)]
    all: bool,
    /// Run only the checks whose titles contain this text
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Also score every mechanical mutant of the reference, and list those that lose no mark
    #[arg(long)]
    mutants: bool,
    /// A checkout of the pinned commit, to check hashes and cited lines against [default: what `prompt` has fetched]
    #[arg(long, value_name = "DIR", conflicts_with = "all")]
    source_dir: Option<PathBuf>,
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let data = args.data.open()?;
    let engine = args.engine.open()?;
    let pool = threads::pool()?;
    let proof = Proof {
        data: &data,
        engine: &*engine,
        only: args.only.as_deref().unwrap_or_default(),
        source_dir: args.source_dir.as_deref(),
        runs_mechanical_mutants: args.mutants,
    };
    let mut worst = Exit::Done;
    for id in if args.all {
        [data.system_ids()?, data.fork_ids()?].concat()
    } else {
        args.ids
    } {
        let proved =
            tasks::load_to_prove(&data, &id).and_then(|task| pool.install(|| proof.run(&task)));
        worst = worst.max(proved.unwrap_or_else(|error| exit::report(&error)));
    }
    Ok(worst)
}
