//! The original benchmark's command line: one metric of one spec, which is generated or given. It
//! writes to `output/`, and leaves the data folder and the board alone.

pub(crate) mod listing;
mod metric;
mod results;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use listing::ListArgs;
use metric::Metric;
use phases::{Engine, Phase};
use results::Results;
use task::Task;

use crate::models::binding::Authors;
use crate::models::providers::{Model, Models};
use crate::models::spec::{Ending, Generation, Method, Prompt};
use crate::store::Data;
use crate::store::spec_file::SpecFile;
use crate::store::tasks;
use crate::store::{files, forks};
use crate::terminal;
use crate::terminal::exit::{self, Exit};
use crate::terminal::progress;
use crate::upstream::tables;

#[derive(clap::Args)]
#[group(id = "metric_flags")]
pub(crate) struct Args {
    /// The system to model
    #[arg(long, value_name = "ID")]
    task: Option<String>,
    /// How to ask
    #[arg(
        long,
        value_enum,
        default_value = "direct_call",
        hide_possible_values = true
    )]
    method: Method,
    /// A name in models.yaml; with --spec-file, only a label [default: its default_model]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// What to measure [default: compilation_check]
    #[arg(long, value_enum, hide_possible_values = true)]
    metric: Option<Metric>,
    /// The older way to choose a metric: 1 compilation, 2 invariants, 3 traces
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=3))]
    phase: Option<u8>,
    /// Measure this spec, and ask no model for one
    #[arg(long, value_name = "FILE")]
    spec_file: Option<PathBuf>,
    /// The TLC configuration [default: the one in the reply, or beside the spec]
    #[arg(long, value_name = "FILE")]
    config_file: Option<PathBuf>,
    /// The binding of --spec-file, if it is not written in the contract's vocabulary
    #[arg(long, value_name = "FILE", requires = "spec_file")]
    binding: Option<PathBuf>,
    /// Show the model only this one of the task's source files
    #[arg(long, value_name = "PATH")]
    source_file: Option<String>,
    /// A checkout of the system's pinned commit [default: fetch it with git, once]
    #[arg(long, value_name = "DIR")]
    source_dir: Option<PathBuf>,
    /// Traces in place of the task's: those that trace_based shows, or else those that are scored
    #[arg(long, value_name = "DIR")]
    traces_folder: Option<PathBuf>,
    /// The folder for results
    #[arg(long, value_name = "DIR", default_value = "output")]
    output: PathBuf,
    #[arg(long, hide = true, ignore_case = true, value_parser = ["TLA+", "tla"])]
    language: Option<String>,
    /// The original benchmark asks before it spends. Here only a flag makes it spend.
    #[arg(long, hide = true)]
    yes: bool,
    #[command(flatten)]
    pub(crate) lists: ListArgs,
}

/// Where the spec comes from.
enum Origin {
    File(SpecFile),
    Model(Box<Model>, Prompt),
}

pub(crate) fn run(
    args: &Args,
    data: &Data,
    models: &Models,
    engine: &dyn Engine,
    authors: &Authors,
) -> Result<Exit> {
    let metric = args.metric();
    let task = args.task(data, metric.phase())?;
    let config = args.config_file.as_deref();
    let config_text = config.map(files::read_text).transpose()?;
    let origin = args.origin(&task, data, models)?;
    let model = match &origin {
        Origin::Model(model, _) => &model.profile.id,
        Origin::File(_) => args.model.as_deref().unwrap_or("file"),
    };
    let results = Results::create(&args.output, metric, &task, args.method, model)?;
    results.write_metadata(args.spec_file.as_deref())?;
    let folder = results.folder();
    let ending = origin.fill(folder, &task, engine)?;
    if let Some(trouble) = ending.trouble() {
        results.write_failure(trouble)?;
        eprintln!(
            "error: no spec came: {trouble}\nResults: {}",
            folder.display()
        );
        return Ok(Exit::Fault);
    }
    if let (Some(text), Origin::Model(..)) = (config_text, &origin) {
        files::write_atomically(&folder.join(format!("{}.cfg", task.module())), text)?;
    }
    authors.assist(&task, folder)?;
    let spec = folder.join(format!("{}.tla", task.module()));
    let mut file = SpecFile::read(&spec, config, task.module())?;
    let binding = Some(folder.join(phases::BINDING_FILE)).filter(|path| path.exists());
    binding.map_or(Ok(()), |path| file.bind(&path, &task))?;
    measure(metric, &task, &file, engine, &results)
}

fn measure(
    metric: Metric,
    task: &Task,
    file: &SpecFile,
    engine: &dyn Engine,
    results: &Results,
) -> Result<Exit> {
    let report = phases::score_phase(metric.phase(), task, &file.submission, engine);
    let measured = metric.measure(&report, &file.submission);
    results.write(&measured, &report)?;
    let (evidence, folder) = (
        terminal::evidence(&report, task, &file.submission, &|name| file.label(name)),
        results.folder().display(),
    );
    exit::print(&format!("{measured}{evidence}\nResults: {folder}\n"))?;
    Ok(if report.is_incomplete() {
        Exit::Fault
    } else {
        Exit::Done
    })
}

impl Origin {
    /// Puts the spec and its cfg in the folder.
    fn fill(&self, folder: &Path, task: &Task, engine: &dyn Engine) -> Result<Ending> {
        match self {
            Self::File(file) => {
                tables::write_spec(folder, task.module(), &file.submission)?;
                Ok(Ending::Spec)
            }
            Self::Model(model, prompt) => {
                let generation = Generation {
                    task,
                    prompt,
                    model,
                    engine,
                };
                let spinner = progress::spinner();
                let ending = generation.run(folder, &spinner);
                spinner.finish_and_clear();
                ending
            }
        }
    }
}

impl Args {
    /// Whether the metric may need a binding, and whether it may need translated properties.
    pub(crate) fn needs(&self) -> (bool, bool) {
        let phase = self.metric().phase();
        let may_bind = matches!(phase, Phase::Conformance | Phase::Invariants);
        (may_bind, phase == Phase::Invariants)
    }

    fn metric(&self) -> Metric {
        self.metric.unwrap_or(Metric::of_old_phase(self.phase))
    }

    fn origin(&self, task: &Task, data: &Data, models: &Models) -> Result<Origin> {
        if let Some(path) = &self.spec_file {
            let mut file = SpecFile::read(path, self.config_file.as_deref(), task.module())?;
            if let Some(binding) = &self.binding {
                file.bind(binding, task)?;
            }
            return Ok(Origin::File(file));
        }
        let model = models.profile(self.model.as_deref())?.open()?;
        let (checkout, only) = (self.source_dir.as_deref(), self.source_file.as_deref());
        let prompt = Prompt::new(task, self.method, data, checkout, only)?;
        Ok(Origin::Model(Box::new(model), prompt))
    }

    fn task(&self, data: &Data, phase: Phase) -> Result<Task> {
        let Some(id) = &self.task else {
            bail!(
                "name a task with --task ({})",
                data.system_ids()?.join(", ")
            );
        };
        let task = tasks::load(data, id)?;
        let Some(folder) = &self.traces_folder else {
            return Ok(task);
        };
        let texts = traces_in(folder)?;
        if self.method == Method::TraceBased && self.spec_file.is_none() {
            return Ok(task.with_examples(&texts)?);
        }
        ensure!(
            phase != Phase::Invariants,
            "P4 starts from the task's own traces; leave out --traces-folder"
        );
        let task = task.with_traces(&texts)?;
        phases::check_recorded_types(&task)?;
        Ok(task)
    }
}

/// The text of each trace in a folder, by its path.
fn traces_in(folder: &Path) -> Result<BTreeMap<String, String>> {
    let texts = forks::read_traces(folder, &forks::traces_in(folder)?)?;
    let shown = folder.display();
    ensure!(!texts.is_empty(), "{shown} holds no .ndjson or .jsonl file");
    let by_path = |(name, text)| (folder.join(name).display().to_string(), text);
    Ok(texts.into_iter().map(by_path).collect())
}
