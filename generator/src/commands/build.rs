//! `sysmobench build`: scores what changed, then writes both boards and the site.

use std::path::PathBuf;

use anyhow::Result;
use board::BoardId;

use crate::commands::flags::EngineArgs;
use crate::publish::Staging;
use crate::publish::pages::Site;
use crate::scoring::threads;
use crate::scoring::{self, Evidence};
use crate::store::DataArgs;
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
    threads::pool()?.install(|| write_output(args))
}

fn write_output(args: &Args) -> Result<()> {
    let data = args.data.open()?;
    let engine = args.engine.open()?;
    let published = data.published()?.sheet();
    let staging = Staging::begin(&args.out)?;
    let site = Site::new(args.bundle.as_deref())?;
    let folder = |board: BoardId| format!("boards/{}", board.as_str());
    let keep = |evidence: &Evidence| {
        site.list_cell(evidence);
        staging.add(&(&site, evidence), || {
            let archive = evidence.scored.archive(&folder(BoardId::Evaluated))?;
            Ok(archive.into_iter().chain(site.cell_files(evidence)))
        })
    };
    let evaluation = scoring::evaluate(&data, &*engine, keep)?;
    let base_path = args.base_path.as_deref();
    staging.finish(&(&site, &published, &evaluation, base_path), |out| {
        for sheet in [&published, &evaluation.sheet] {
            sheet.write(&out.join(folder(sheet.board.id)))?;
        }
        site.write_rest(out, &published.board, &evaluation, base_path)
    })
}
