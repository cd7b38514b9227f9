//! `sysmobench build`: scores what changed, then writes the boards and the site.

use std::path::PathBuf;

use anyhow::Result;

use crate::commands::flags::{DataArgs, EngineArgs};
use crate::publish;
use crate::scoring::Evaluator;
use crate::store::RepositoryUrl;
use crate::terminal::exit::{self, Exit};

#[derive(clap::Args)]
#[group(id = "build")]
pub(crate) struct Args {
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    engine: EngineArgs,
    /// Where to write: a new or empty folder, or the output of an earlier build
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// The folder of the site's WebAssembly app [default: the built-in one]
    #[arg(long, value_name = "DIR", env = "SYSMOBENCH_BUNDLE")]
    pub(super) bundle: Option<PathBuf>,
    #[arg(skip)]
    pub(super) awaits_app: bool,
    /// The path that the site will be published under, such as /repo/. Only the 404 page needs it
    #[arg(long, value_name = "PATH")]
    pub(super) base_path: Option<String>,
    /// The site's own repository, where readers get the tool and hand in runs [default: `repository` in settings.yaml]
    #[arg(long, value_name = "URL", env = "SYSMOBENCH_REPOSITORY")]
    repository: Option<RepositoryUrl>,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let out = build(&args, false)?;
    exit::print(&format!("Wrote {}\n", out.display()))?;
    Ok(Exit::Done)
}

/// With `reveals`, private tasks are shown, and so the output goes to a hidden folder of the data
/// folder in place of `--out`. Returns where it went.
pub(super) fn build(args: &Args, reveals: bool) -> Result<PathBuf> {
    let (data, engine) = (&args.data.open()?, &*args.engine.open()?);
    let out = match reveals {
        true => data.path(".cache/private-site")?,
        false => args.out.clone(),
    };
    let target = publish::Target {
        out: &out,
        bundle: args.bundle.as_deref(),
        awaits_app: args.awaits_app,
        base_path: args.base_path.as_deref(),
        repository: args.repository.as_ref().or(data.repository()),
    };
    publish::build(
        &Evaluator {
            data,
            engine,
            reveals,
        },
        &target,
    )?;
    Ok(out)
}
