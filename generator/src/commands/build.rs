//! `sysmobench build`: scores what changed, then writes both boards and the site.

use std::path::PathBuf;

use anyhow::Result;

use crate::commands::flags::{DataArgs, EngineArgs};
use crate::publish;
use crate::terminal::exit::{self, Exit};

#[derive(clap::Args)]
#[group(id = "build")]
pub(crate) struct Args {
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    engine: EngineArgs,
    /// Where to write the tables, the archive and the site
    #[arg(long, value_name = "DIR", default_value = "out")]
    pub(super) out: PathBuf,
    /// The folder of the site's WebAssembly app, for a binary that has none built in
    #[arg(long, value_name = "DIR", env = "SYSMOBENCH_BUNDLE")]
    bundle: Option<PathBuf>,
    /// The path that the site will be published under, such as /repo/. Only the 404 page needs it
    #[arg(long, value_name = "PATH")]
    pub(super) base_path: Option<String>,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    build(&args)?;
    exit::print(&format!("Wrote {}\n", args.out.display()))?;
    Ok(Exit::Done)
}

pub(super) fn build(args: &Args) -> Result<()> {
    let (data, engine) = (args.data.open()?, args.engine.open()?);
    let target = publish::Target {
        out: &args.out,
        bundle: args.bundle.as_deref(),
        base_path: args.base_path.as_deref(),
    };
    publish::build(&data, &*engine, &target)
}
