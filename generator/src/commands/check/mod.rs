//! `check`: the engine alone, on any TLA+.

mod tlc;

use std::cell::RefCell;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tla_check::{Claim, Options, Outcome, Simulation, Statistics, Verdict};
use tla_syntax::{Config, Diagnostic, Rejection, Source, SourceMap, Spec};

use crate::engine::EngineArgs;
use crate::exit::{self, Exit};
use crate::files;
use crate::render::{CheckVerdict, Finding, Note, counts};

const PROGRESS_INTERVAL: Duration = Duration::from_secs(5);

/// Reading a module can take a hundred times its size in memory.
const MAX_MODULE_BYTES: u64 = 8 << 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The module, a .tla file
    spec: PathBuf,
    /// Only check that SANY would accept it
    #[arg(long, conflicts_with_all = ["config", "simulate", "itf"])]
    syntax: bool,
    /// The TLC configuration [default: the .cfg file beside the module]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Another folder to look for modules in; may be repeated
    #[arg(long, value_name = "DIR")]
    library: Vec<PathBuf>,
    /// Threads for the search; the result is the same for any number
    #[arg(long, value_name = "N", default_value = "1")]
    workers: NonZeroUsize,
    /// Stop, as bounded, at this many distinct states [default: 50000000]
    #[arg(long, value_name = "N")]
    max_states: Option<u64>,
    /// The evaluation steps allowed for any one state [default: 1000000000]
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    /// Take this many random walks instead of searching every state
    #[arg(long, value_name = "WALKS")]
    simulate: Option<NonZeroU64>,
    /// The most states in one walk
    #[arg(long, value_name = "N", default_value = "100", requires = "simulate")]
    depth: NonZeroU32,
    /// The seed of the walks
    #[arg(long, value_name = "N", default_value_t = 0, requires = "simulate")]
    seed: u64,
    /// Write the counterexample, if there is one, as ITF JSON
    #[arg(long, value_name = "FILE")]
    itf: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    for folder in &args.library {
        ensure!(
            folder.is_dir(),
            "the library {} is not a folder",
            folder.display()
        );
    }
    let finding = match args.engine.tlc()? {
        Some(tlc) => tlc::examine(&args, &tlc)?,
        None => args.examine()?,
    };
    exit::print(&if args.json {
        finding.json()
    } else {
        finding.text()
    })?;
    if let Some(path) = args
        .itf
        .as_ref()
        .filter(|_| !finding.trace.steps.is_empty())
    {
        files::write_atomically(path, format!("{:#}\n", finding.trace.to_itf()))?;
    }
    Ok(finding.exit())
}

impl Args {
    fn examine(&self) -> Result<Finding> {
        let spec = match self.read_spec()? {
            Ok(spec) => spec,
            Err(rejection) => {
                return Ok(self.refusal(&rejection, CheckVerdict::Rejected, REJECTED));
            }
        };
        let warnings = self.notes(&spec.warnings, &spec.sources);
        if self.syntax {
            return Ok(Finding::new(CheckVerdict::Ok, ACCEPTED, warnings));
        }
        let config = match self.read_config()? {
            Ok(config) => config,
            Err(rejection) => {
                return Ok(self.refusal(
                    &rejection,
                    CheckVerdict::Error,
                    "The configuration is rejected.",
                ));
            }
        };
        let outcome = tla_check::check(&spec, &config, &self.options(), progress());
        let mut finding = self.finding(outcome, &spec, &config);
        finding.notes.extend(warnings);
        finding
            .notes
            .extend(self.notes(&config.warnings, &config.sources));
        Ok(finding)
    }

    fn read_spec(&self) -> Result<Result<Spec, Rejection>> {
        let text = files::read_limited(&self.spec, MAX_MODULE_BYTES)?;
        let unreadable = RefCell::new(None);
        let load = |module: &str| {
            let name = format!("{module}.tla");
            let text = files::read_limited(&self.find(&name)?, MAX_MODULE_BYTES);
            Some(Source::new(
                name,
                text.map_err(|error| unreadable.replace(Some(error))).ok()?,
            ))
        };
        let spec = tla_syntax::analyze(&file_name(&self.spec), &text, &load);
        unreadable.into_inner().map_or(Ok(spec), Err)
    }

    /// The file of this name beside the spec, or else in a library.
    fn find(&self, name: &str) -> Option<PathBuf> {
        let in_libraries = self.library.iter().map(|folder| folder.join(name));
        [self.spec.with_file_name(name)]
            .into_iter()
            .chain(in_libraries)
            .find(|path| path.is_file())
    }

    fn config_path(&self) -> Result<PathBuf> {
        let beside = self.spec.with_extension("cfg");
        ensure!(
            self.config.is_some() || beside.exists(),
            "there is no {}; name a configuration with --config, or pass --syntax",
            beside.display()
        );
        Ok(self.config.clone().unwrap_or(beside))
    }

    fn read_config(&self) -> Result<Result<Config, Rejection>> {
        let path = &self.config_path()?;
        Ok(tla_syntax::parse_config(
            &path.display().to_string(),
            &files::read_text(path)?,
        ))
    }

    fn options(&self) -> Options {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let mut options = Options::default();
        // Each worker holds a copy of the model, so a count far beyond the cores only takes memory.
        options.workers = self.workers.get().min(4 * cores);
        options.max_states = self.max_states.unwrap_or(options.max_states);
        options.max_steps = self.max_steps.unwrap_or(options.max_steps);
        options.simulation = self.simulate.map(|walks| Simulation {
            seed: self.seed,
            walks: walks.get(),
            depth: self.depth.get(),
        });
        options
    }

    fn notes(&self, diagnostics: &[Diagnostic], sources: &SourceMap) -> Vec<Note> {
        let note = |diagnostic: &Diagnostic| {
            let name = sources.file(diagnostic.span.file).name();
            let path = self.find(name).filter(|_| !name.ends_with(".cfg"));
            Note::new(
                diagnostic,
                sources,
                path.map_or(name.to_owned(), |it| it.display().to_string()),
            )
        };
        diagnostics.iter().map(note).collect()
    }

    fn refusal(&self, rejection: &Rejection, verdict: CheckVerdict, summary: &str) -> Finding {
        let notes = self.notes(&rejection.diagnostics, &rejection.sources);
        if rejection.is_limit() {
            return Finding::new(CheckVerdict::ToolError, UNDECIDED, notes);
        }
        Finding::new(verdict, summary, notes)
    }

    fn finding(&self, outcome: Outcome, spec: &Spec, config: &Config) -> Finding {
        let note = |span, message: &str, hints: &[Option<&str>], sources| {
            let hints = hints
                .iter()
                .flatten()
                .map(|&hint| hint.to_owned())
                .collect();
            self.notes(
                &[Diagnostic {
                    hints,
                    ..Diagnostic::error(span, message)
                }],
                sources,
            )
        };
        let failure = |error: &tla_check::Error, advice| {
            let hints = [error.hint(), advice];
            match error.span().filter(|_| error.config_span().is_none()) {
                Some(span) => note(span, error.message(), &hints, &spec.sources),
                None => note(
                    error.config_span().unwrap_or_default(),
                    error.message(),
                    &hints,
                    &config.sources,
                ),
            }
        };
        let violation = |verdict, kind: &str, Claim { name, span }: &Claim| Finding {
            property: Some(name.clone()),
            ..Finding::new(
                verdict,
                format!("The {kind} {name} is violated."),
                note(
                    *span,
                    &format!("the {kind} `{name}` is violated"),
                    &[],
                    &spec.sources,
                ),
            )
        };
        let plain = |verdict, summary: &str| Finding::new(verdict, summary, Vec::new());
        let finding = match &outcome.verdict {
            Verdict::Ok => plain(CheckVerdict::Ok, "No fault found."),
            Verdict::Bounded if self.simulate.is_some() => plain(CheckVerdict::Bounded, SIMULATED),
            Verdict::Bounded => plain(CheckVerdict::Bounded, STOPPED),
            Verdict::Deadlock => plain(CheckVerdict::Deadlock, DEADLOCK),
            Verdict::Invariant(claim) => violation(CheckVerdict::Invariant, "invariant", claim),
            Verdict::Liveness(claim) => violation(CheckVerdict::Liveness, "property", claim),
            Verdict::Assumption(error) => Finding::new(
                CheckVerdict::Assumption,
                "An assumption fails.",
                failure(error, None),
            ),
            Verdict::Error(error) => Finding::new(
                CheckVerdict::Error,
                "An error stopped the check.",
                failure(error, None),
            ),
            Verdict::Undecided(error) => Finding::new(
                CheckVerdict::ToolError,
                UNDECIDED,
                failure(error, Some("try `--engine tlc`")),
            ),
        };
        Finding {
            statistics: Some(outcome.statistics),
            trace: outcome.trace,
            printed: outcome.printed,
            ..finding
        }
    }
}

const ACCEPTED: &str = "The spec is well formed.";
const REJECTED: &str = "The spec is rejected.";
const UNDECIDED: &str = "The built-in engine cannot decide this; that says nothing about the spec.";
const SIMULATED: &str = "No fault found on these walks. They check no temporal property.";
const STOPPED: &str = "No fault found, but the search stopped at its limit, with states left.";
const DEADLOCK: &str = "Deadlock: no step is possible from the last state. \
    If the spec is meant to end, put `CHECK_DEADLOCK FALSE` in the configuration.";

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn progress() -> impl FnMut(&Statistics) {
    let (start, mut due) = (Instant::now(), PROGRESS_INTERVAL);
    move |statistics| {
        let elapsed = start.elapsed();
        if elapsed >= due {
            due = elapsed + PROGRESS_INTERVAL;
            eprintln!("After {} s. {}", elapsed.as_secs(), counts(statistics));
        }
    }
}
