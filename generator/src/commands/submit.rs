//! `submit`: files a reply or a spec as a run, for `build` to score.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use board::Kind;

use crate::commands::flags::DataArgs;
use crate::models::spec::Method;
use crate::store::sources;
use crate::store::spec_file::SpecFile;
use crate::store::tasks;
use crate::store::{EntryFile, NewRun, RunRecord};
use crate::terminal::exit::{self, Exit};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .tla file, or a model's reply, which is stored whole
    file: PathBuf,
    /// The system that it models
    #[arg(long, value_name = "ID")]
    task: String,
    /// The row of the board that it belongs to
    #[arg(long, value_name = "ID")]
    entry: String,
    /// The prompt that it answers, whose template the run keeps
    #[arg(long, value_enum)]
    method: Option<Method>,
    /// Its TLC configuration [default: the one in the reply, or beside the spec]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Its binding, if it is not written in the contract's vocabulary; see `bind`
    #[arg(long, value_name = "FILE")]
    binding: Option<PathBuf>,
    /// The model that wrote it
    #[arg(long)]
    model: Option<String>,
    /// For a new entry, the name to display [default: its id]
    #[arg(long)]
    name: Option<String>,
    /// For a new entry, who makes the model
    #[arg(long)]
    organisation: Option<String>,
    /// For a new entry, what wrote its specs
    #[arg(long, value_enum, default_value = "model")]
    kind: Author,
    #[command(flatten)]
    data: DataArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Author {
    Model,
    Agent,
    /// A model that the entry does not name
    Sample,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let data = args.data.open_for_adding()?;
    let task = tasks::load(&data, &args.task)?;
    let mut file = SpecFile::read(&args.file, args.config.as_deref(), task.module())?;
    if let Some(path) = &args.binding {
        file.bind(path, &task)?;
    }
    let path = args.file.display();
    ensure!(
        !file.submission.spec.trim().is_empty(),
        "{path} holds no spec"
    );
    let method = args.method.map(board::Method::from);
    let folder = data.file_run(NewRun {
        entry: &args.entry,
        about: EntryFile {
            name: args.name,
            organisation: args.organisation,
            kind: match args.kind {
                Author::Model => Kind::Model,
                Author::Agent => Kind::Agent,
                Author::Sample => Kind::Sample,
            },
            model: args.model,
            method: method.clone(),
            ..EntryFile::default()
        },
        system: task.id(),
        module: task.module(),
        record: RunRecord {
            method,
            source_sha256: args
                .method
                .is_some_and(Method::shows_source)
                .then(|| sources::hash(task.source_files())),
            ..RunRecord::default()
        },
        files: file.submission,
        reply: file.reply.as_deref(),
        prompt: args
            .method
            .map(|method| task.prompt_template(method.material()))
            .as_deref(),
    })?;
    exit::print(&format!("{}\n", folder.display()))?;
    let board = if task.fork.is_some() {
        "board of forks"
    } else {
        "evaluated board"
    };
    eprintln!("Filed. `sysmobench serve` scores it and shows it on the {board}.");
    Ok(Exit::Done)
}
