//! `batch`: has models write specs for many systems, files each as a run and scores it.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use phases::Engine;

use crate::commands::flags::{DataArgs, EngineArgs};
use crate::models::providers::{Models, ModelsArgs, Profile};
use crate::models::sweep::{self, Cell, CellResult, Shard, Work};
use crate::models::{HelperArgs, Helpers, Method, Prompt};
use crate::scoring::{Judge, threads};
use crate::store::files;
use crate::store::{Data, EntryFile, check_entry_id};
use crate::terminal::exit::{self, Exit};
use crate::upstream::experiment::write_experiment;
use crate::upstream::single_cell::listing;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub(crate) struct Args {
    /// Every system of the board
    #[arg(long, group = "what")]
    all: bool,
    /// These systems
    #[arg(long, group = "what", value_name = "ID", num_args = 1.., value_delimiter = ',')]
    systems: Vec<String>,
    /// Names in models.yaml, or claude-code or codex [default: its default_model]
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',')]
    model: Vec<String>,
    /// How to ask
    #[arg(long, alias = "agent", value_enum, default_value = "direct_call")]
    method: Method,
    /// The runs that each cell is to have, earlier ones included; a perfect run is the last
    #[arg(long, value_name = "N", default_value = "5")]
    runs: NonZero<u16>,
    /// How many cells are worked on at once
    #[arg(long, value_name = "N", default_value = "5")]
    threads: NonZero<usize>,
    /// Do only this part of the sweep, such as 1/4
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Estimate the tokens that are still to be spent, and ask nobody
    #[arg(long)]
    dry_run: bool,
    /// The row of the board [default: the model's name, with the method unless it is direct_call]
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
    helpers: HelperArgs,
}

/// The entries of a sweep, by their ids.
type Entries = BTreeMap<String, Profile>;

pub(crate) fn run(args: Args) -> Result<Exit> {
    let data = args.data.open_for_adding()?;
    if args.list_systems || args.list_methods {
        let methods = args.list_methods.then(listing::choices::<Method>);
        exit::print(&methods.map_or_else(|| listing::tasks(&data), Ok)?)?;
        return Ok(Exit::Done);
    }
    let (models, engine) = (args.models.open()?, args.engine.open()?);
    let entries = args.entries(&models)?;
    let systems = args.systems(&data)?;
    let pairs = (entries.keys()).flat_map(|entry| systems.iter().map(move |id| (&**entry, &**id)));
    let pairs = args.shard.take(pairs);

    // Keys are looked for first, before any source is fetched.
    let mut askable = BTreeMap::new();
    let mut helpers = Helpers::default();
    if !args.dry_run {
        for (entry, profile) in &entries {
            askable.insert(&**entry, profile.clone().open()?);
        }
        helpers = args.helpers.open(&models, !args.skip_tv, true)?;
    }
    let tasks = args.tasks(pairs.iter().map(|pair| pair.1).collect(), &data, &*engine)?;
    let cells = Vec::from_iter(pairs.iter().map(|&(entry, system)| Cell {
        entry,
        profile: &entries[entry],
        judge: &tasks[system].0,
        prompt: &tasks[system].1,
    }));
    let runs = args.runs.get().into();
    if args.dry_run {
        exit::print(&sweep::estimate(&cells, &data, args.method, runs)?)?;
        return Ok(Exit::Done);
    }
    for (entry, profile) in &entries {
        data.open_entry(entry, &about(profile, args.method))?;
    }
    let work = Work {
        data: &data,
        engine: &*engine,
        helpers: &helpers,
        runs,
    };
    let complete = |cell: &Cell| cell.complete(&askable[cell.entry], &work);
    let results = threads::in_parallel(&cells, Some(args.threads), complete)?;
    args.conclude(&cells, &results)
}

impl Args {
    fn entries(&self, models: &Models) -> Result<Entries> {
        ensure!(
            self.entry.is_none() || self.model.len() <= 1,
            "--entry names one row, so it takes one --model"
        );
        let mut names: BTreeSet<_> = self.model.iter().map(|name| Some(&**name)).collect();
        if names.is_empty() {
            names.insert(None);
        }
        let mut entries = Entries::new();
        for name in names {
            let profile = models.profile(name)?;
            let usual = || match self.method {
                Method::DirectCall => files::safe_name(&profile.id),
                method => format!("{}-{}", files::safe_name(&profile.id), method.name()),
            };
            let id = self.entry.clone().unwrap_or_else(usual);
            check_entry_id(&id)?;
            let is_new = entries.insert(id.clone(), profile).is_none();
            ensure!(is_new, "two of the models would share the entry `{id}`");
        }
        Ok(entries)
    }

    /// In order, so that the shards agree however the flag lists them.
    fn systems(&self, data: &Data) -> Result<BTreeSet<String>> {
        if self.all {
            return Ok(data.board_systems()?.into_iter().collect());
        }
        (self.systems.iter()).try_for_each(|id| data.check_system(id))?;
        Ok(self.systems.iter().cloned().collect())
    }

    fn tasks<'a>(
        &self,
        ids: BTreeSet<&'a str>,
        data: &Data,
        engine: &'a dyn Engine,
    ) -> Result<BTreeMap<&'a str, (Judge<'a>, Prompt)>> {
        let load = |id| {
            let judge = Judge::new(data, id, engine)?;
            let checkout = self.source_dir.as_deref();
            let prompt = Prompt::new(judge.task(), self.method, data, checkout, None)?;
            Ok((id, (judge, prompt)))
        };
        ids.into_iter().map(load).collect()
    }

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
        eprintln!("`sysmobench serve` shows these runs on the evaluated board.");
        Ok(Exit::Done)
    }
}

fn about(profile: &Profile, method: Method) -> EntryFile {
    let name = profile.display_name().map(|name| match method {
        Method::DirectCall => name.to_owned(),
        _ => format!("{name} ({})", method.name()),
    });
    EntryFile {
        name,
        organisation: profile.organisation().map(str::to_owned),
        kind: profile.kind(),
        model: Some(profile.identity()),
        method: Some(method.name().to_owned()),
        ..EntryFile::default()
    }
}
