//! `batch`: has models write specs for many systems, files each as a run and scores it.

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::Result;

use crate::commands::flags::{AuthorArgs, DataArgs, EngineArgs, ModelsArgs};
use crate::models::spec::Method;
use crate::models::sweep::{self, Cell, CellResult, Plan, Quota, Shard, Sweep};
use crate::terminal::exit::{self, Exit};
use crate::upstream::experiment::write_experiment;
use crate::upstream::single_cell::listing;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub(crate) struct Args {
    /// Every system of the board; this or --systems is required
    #[arg(long, group = "what")]
    all: bool,
    /// These systems
    #[arg(long, group = "what", value_name = "ID", num_args = 1.., value_delimiter = ',')]
    systems: Vec<String>,
    /// Also the forks of those systems, unless the method is no_source, whose runs count for them
    #[arg(long)]
    forks: bool,
    /// Names in models.yaml, or claude-code or codex [default: its default_model]
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',')]
    model: Vec<String>,
    /// How to ask
    #[arg(long, alias = "agent", value_enum, default_value = "direct_call")]
    method: Method,
    /// The runs that each cell is to have, earlier ones included
    #[arg(long, value_name = "N", default_value = "5")]
    runs: NonZero<u16>,
    /// Give a cell no more runs after a perfect one; such a cell has no mean
    #[arg(long)]
    stop_at_perfect: bool,
    /// How many cells are worked on at once
    #[arg(long, value_name = "N", default_value = "5")]
    threads: NonZero<usize>,
    /// Do only this part of the sweep, such as 1/4
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Estimate the tokens that are still to be spent, at 3.5 bytes each, and ask nobody
    #[arg(long)]
    dry_run: bool,
    /// The row of the board [default: the model's name, with -METHOD unless that is direct_call]
    #[arg(long, value_name = "ID")]
    entry: Option<String>,
    /// Holds a checkout of each system under its id [default: fetch them with git, once]
    #[arg(long, value_name = "DIR")]
    source_dir: Option<PathBuf>,
    /// Also write the results there as a batch folder of the original benchmark
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Have no binding written, whatever the --tv-* flags say
    #[arg(long)]
    skip_tv: bool,
    /// List the systems
    #[arg(long, group = "what")]
    list_systems: bool,
    /// List the methods
    #[arg(long, group = "what", alias = "list-agents")]
    list_methods: bool,
    #[command(flatten)]
    models: ModelsArgs,
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    authors: AuthorArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let data = args.data.open_for_adding()?;
    if args.list_systems || args.list_methods {
        let methods = args.list_methods.then(listing::choices::<Method>);
        exit::print(&methods.map_or_else(|| listing::tasks(&data, data.system_ids()?), Ok)?)?;
        return Ok(Exit::Done);
    }
    let (models, engine) = (args.models.open()?, args.engine.open()?);
    let entries = sweep::entries(&models, &args.model, args.entry.as_deref(), args.method)?;
    (args.systems.iter()).try_for_each(|id| data.check_system(id))?;
    let mut systems = match args.all {
        true => data.board_systems()?,
        false => args.systems.clone(),
    };
    if args.forks && args.method != Method::NoSource {
        let forks = match args.all {
            true => data.board_forks()?,
            false => data.forks_of(&systems)?,
        };
        systems.extend(forks);
    }
    let plan = Plan {
        data: &data,
        engine: &*engine,
        entries,
        systems: systems.into_iter().collect(),
        shard: args.shard,
        method: args.method,
        quota: Quota {
            runs: args.runs.get().into(),
            stops_at_perfect: args.stop_at_perfect,
        },
        checkouts: args.source_dir.as_deref(),
    };
    if args.dry_run {
        exit::print(&Sweep::load(&plan)?.estimate()?)?;
        return Ok(Exit::Done);
    }
    // Keys are looked for first, before any source is fetched.
    let askable = plan.open_models()?;
    let names = args.authors.names();
    let translates =
        (names.translator.is_some() || names.translator_is_agent.is_some()) && plan.has_templates();
    let authors = names.open(&models, !args.skip_tv, translates)?;
    let sweep = Sweep::load(&plan)?;
    let results = sweep.run(&askable, &authors, args.threads)?;
    let exit = args.conclude(&sweep.cells(), &results)?;
    for line in plan.advice(exit == Exit::Done)? {
        eprintln!("{line}");
    }
    Ok(exit)
}

impl Args {
    fn conclude(&self, cells: &[Cell], results: &[CellResult]) -> Result<Exit> {
        exit::print(&sweep::summary(cells, results))?;
        if let Some(parent) = &self.output {
            let all: Vec<_> = cells.iter().zip(results).collect();
            for part in all.chunk_by(|a, b| a.0.entry == b.0.entry) {
                let folder = write_experiment(parent, self.method, part)?;
                eprintln!("Wrote {}", folder.display());
            }
        }
        let unfinished = results.iter().filter(|it| it.failure.is_some()).count();
        if unfinished > 0 {
            let all = cells.len();
            eprintln!("Unfinished: {unfinished} of {all} cells. The same command takes them up.");
            return Ok(Exit::Fault);
        }
        Ok(Exit::Done)
    }
}
