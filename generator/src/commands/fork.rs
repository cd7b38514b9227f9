//! `fork`: the steps that make a fork, around the recording of its patched code.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::commands::flags::DataArgs;
use crate::commands::help::examples;
use crate::scoring::recordings;
use crate::store::{Data, sources, tasks};
use crate::terminal::exit::{self, Exit};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Print a fork.yaml with up to six of a system's patches, no two of which clash
    #[command(after_help = examples(&["sysmobench fork draw etcd --seed 7 > fork.yaml"]))]
    Draw {
        /// The system
        id: String,
        /// The same seed gives the same patches
        #[arg(long, value_name = "N")]
        seed: u64,
        #[command(flatten)]
        data: DataArgs,
    },
    /// Apply a fork's patches to a copy of the pinned source, and print the digest of the result
    #[command(after_help = examples(&["sysmobench fork patch gate.one --source-dir patched"]))]
    Patch {
        /// The fork, as SYSTEM.FORK
        id: String,
        /// The copy, whose files are changed
        #[arg(long, value_name = "DIR")]
        source_dir: PathBuf,
        #[command(flatten)]
        data: DataArgs,
    },
    /// Choose a fork's traces and examples among recordings of its patched code, in place of those it has
    #[command(after_help = examples(&["sysmobench fork choose gate.one --from recordings"]))]
    Choose {
        /// The fork, as SYSTEM.FORK
        id: String,
        /// The folder of recordings
        #[arg(long, value_name = "DIR")]
        from: PathBuf,
        #[command(flatten)]
        data: DataArgs,
    },
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let text = match args.step {
        Step::Draw { id, seed, data } => draw(&data.open()?, &id, seed)?,
        Step::Patch {
            id,
            source_dir,
            data,
        } => {
            let data = data.open()?;
            let task = tasks::load_unrecorded_fork(&data, &id)?;
            sources::patch_in_place(&task, &data, &source_dir)?;
            task.fork.map(|fork| fork.digest).unwrap_or_default()
        }
        Step::Choose { id, from, data } => match recordings::choose(&data.open()?, &id, &from)? {
            Ok(files) => format!("{id}: wrote {}", files.join(", ")),
            Err(cause) => {
                exit::print(&format!(
                    "{id} cannot be made of these recordings: {cause}\n"
                ))?;
                return Ok(Exit::FellShort);
            }
        },
    };
    exit::print(&format!("{text}\n"))?;
    Ok(Exit::Done)
}

fn draw(data: &Data, id: &str, seed: u64) -> Result<String> {
    let task = tasks::load_without_traces(data, id)?;
    ensure!(
        task.fork.is_none(),
        "`{id}` is a fork already; name its system"
    );
    ensure!(
        !task.patches.is_empty(),
        "{} has no patches.yaml with a patch in it",
        data.system_origin(id)
    );
    Ok(task::fork::draw(&task.patches, task.reference(), seed))
}
