//! `repair`: mends the stored runs that fail P1 or meet an error in P2, and scores what it mended.

use std::num::NonZero;

use anyhow::{Context, Result};

use crate::commands::flags::{AuthorArgs, DataArgs, EngineArgs, ModelsArgs};
use crate::models::providers::{Model, Models};
use crate::models::repair::{RepairJob, Steps};
use crate::terminal::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Whether to mend, to score the repairs, or both
    #[arg(long, value_enum, default_value = "all")]
    phase: Steps,
    /// These cells, or all the cells of an entry [default: all in your data folder]
    #[arg(long, value_name = "ENTRY[/SYSTEM]", num_args = 1.., value_delimiter = ',')]
    cells: Vec<String>,
    /// Say what the rules would do; ask no model and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Who mends what the rules cannot [default: nobody]
    #[arg(long, value_name = "NAME", aliases = ["repair-model", "claude-alias"])]
    model: Option<String>,
    /// Ask no model, as is the default
    #[arg(long, conflicts_with = "model")]
    rules_only: bool,
    /// Replace the repairs that are stored, and ask the model afresh
    #[arg(long)]
    force_repair: bool,
    /// Accepted for the original benchmark's scripts: a stored score is never out of date
    #[arg(long, hide = true)]
    force_tv: bool,
    /// How many cells are worked on at once
    #[arg(long, value_name = "N", default_value = "3")]
    concurrency: NonZero<usize>,
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    models: ModelsArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    authors: AuthorArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let (data, models) = (args.data.open()?, args.models.open()?);
    let assists = args.phase.scores() && !args.dry_run;
    let job = RepairJob {
        data: &data,
        model: args.model(&models)?,
        authors: args.authors.names().open(&models, assists, assists)?,
        engine: args.engine.open()?,
        steps: args.phase,
        is_dry_run: args.dry_run,
        is_forced: args.force_repair,
    };
    let worst = job.run(&args.cells, args.concurrency)?;
    if worst.is_none() {
        eprintln!("Your data folder has no runs. `batch`, `submit` and `import` add some.");
    } else if !args.dry_run {
        eprintln!("`sysmobench build` puts the repairs into the repaired tables.");
    }
    Ok(worst.unwrap_or(Exit::Done))
}

impl Args {
    fn model(&self, models: &Models) -> Result<Option<Model>> {
        let name = self.model.as_deref();
        let Some(name) = name.filter(|_| self.phase.mends()) else {
            return Ok(None);
        };
        let profile = models.profile(Some(name))?;
        let model = (!self.dry_run).then(|| profile.open()).transpose();
        model.context("no model can be asked (without --model, the rules work alone)")
    }
}
