//! A batch folder: `experiment.log`, `<system>/run_<n>.json` and `best_specs/`. A run's spec is not
//! in it, but in `output/` of the checkout, under a path from the machine that made it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use board::Tokens;
use serde_json::Value;
use task::Submission;

use super::found::{FoundSpec, children, is_spec, name, read_spec, specs_in, unless_faulty};
use crate::store::files;

const LOG: &str = "experiment.log";

/// The least of a spec's path that names one run: `<task>/<method>_<model>/<time>/<module>.tla`.
const TELLING_PARTS: usize = 4;

struct Batch<'a> {
    folder: &'a Path,
    model: String,
}

/// `run_<n>.json`.
struct Run {
    number: u32,
    json: Value,
}

pub(super) fn find(folder: &Path) -> Vec<FoundSpec> {
    let inside = [folder.to_owned(), folder.join("experiments")].map(|it| children(&it));
    let places = [vec![folder.to_owned()], inside.concat()].concat();
    let is_batch = |it: &&PathBuf| it.join(LOG).exists() || it.join("best_specs").is_dir();
    let batches = places.iter().filter(is_batch).filter_map(|folder| {
        let model = unless_faulty(folder, model(folder))?;
        Some(Batch { folder, model })
    });
    batches.flat_map(|batch| batch.specs()).collect()
}

fn model(folder: &Path) -> Result<String> {
    let log = files::read_text(&folder.join(LOG))?;
    let rest = log.split_once("Model:").map(|(_, rest)| rest);
    let word = rest.and_then(|rest| rest.lines().next()?.split_whitespace().next());
    word.map(str::to_owned)
        .with_context(|| format!("its {LOG} has no line `Model: <name>`"))
}

impl Batch<'_> {
    fn specs(&self) -> Vec<FoundSpec> {
        let copies = specs_in(&self.folder.join("best_specs")).into_iter();
        let places = copies.map(|copy| copy.with_extension(""));
        let systems = BTreeSet::from_iter(places.chain(children(self.folder)).map(|it| name(&it)));
        systems.iter().flat_map(|it| self.cell(it)).collect()
    }

    fn cell(&self, system: &str) -> Vec<FoundSpec> {
        let (mut found, mut lost) = (Vec::new(), Vec::new());
        for run in runs(&self.folder.join(system)) {
            match run.json["spec_path"]
                .as_str()
                .and_then(|it| self.locate(it))
            {
                Some(path) => {
                    let files = unless_faulty(&path, read_spec(&path));
                    found.extend(files.map(|files| self.found(system, Some(&run), files)));
                }
                None => lost.push(run),
            }
        }
        let copy = self.folder.join(format!("best_specs/{system}.tla"));
        let copied = copy
            .exists()
            .then(|| unless_faulty(&copy, read_spec(&copy)));
        let is_new = |files: &Submission| found.iter().all(|it| it.files.spec != files.spec);
        if let Some(files) = copied.flatten().filter(is_new) {
            let best = best(&lost).map(|index| lost.remove(index));
            found.push(self.found(system, best.as_ref(), files));
        }
        for run in lost {
            eprintln!(
                "warning: {} is left out: its spec is not found; keep output/ beside experiments/",
                self.folder.join(run.place(system)).display()
            );
        }
        found
    }

    /// The recorded path, or the longest end of it, under the folders that may be the checkout.
    fn locate(&self, recorded: &str) -> Option<PathBuf> {
        let parts = recorded.split(['/', '\\']);
        let parts = Vec::from_iter(parts.filter(|it| !matches!(*it, "" | "." | "..")));
        let tops = || self.folder.ancestors().take(3).chain([Path::new(".")]);
        let ends = (0..=parts.len().saturating_sub(TELLING_PARTS)).map(|at| parts[at..].join("/"));
        let ends = ends.filter(|end| files::stays_inside(end));
        let mut paths = ends.flat_map(|end| tops().map(move |top| top.join(&end)));
        paths.find(|path| is_spec(path) && path.exists())
    }

    fn found(&self, system: &str, run: Option<&Run>, files: Submission) -> FoundSpec {
        let json = run.map_or(&Value::Null, |run| &run.json);
        let count = |key: &str| json["phase0_usage"]["usage"][key].as_u64();
        let counts = count("prompt_tokens").zip(count("completion_tokens"));
        let place = run.map_or(format!("best_specs/{system}"), |run| run.place(system));
        FoundSpec {
            model: self.model.clone(),
            system: system.to_owned(),
            origin: format!("{}/{place}", name(self.folder)),
            files,
            tokens: counts.map(|(input, output)| Tokens { input, output }),
            seconds: json["generation_time"].as_f64(),
        }
    }
}

impl Run {
    fn place(&self, system: &str) -> String {
        format!("{system}/run_{}", self.number)
    }
}

/// The runs that got a spec, in order.
fn runs(folder: &Path) -> Vec<Run> {
    let read = |path: &Path| Ok(serde_json::from_str(&files::read_text(path)?)?);
    let run = |path: PathBuf| {
        let name = name(&path);
        let number = name.strip_prefix("run_")?.strip_suffix(".json")?;
        Some(Run {
            number: number.parse().ok()?,
            json: unless_faulty(&path, read(&path))?,
        })
    };
    let mut runs = Vec::from_iter(children(folder).into_iter().filter_map(run));
    runs.retain(|run| run.json.is_object() && run.json["generation_success"] != false);
    runs.sort_by_key(|run| run.number);
    runs
}

/// The run that `best_specs/` has a copy of: the first with the highest total.
fn best(runs: &[Run]) -> Option<usize> {
    let total = |index: &usize| runs[*index].json["total_score"].as_f64().unwrap_or(0.0);
    (0..runs.len()).min_by(|a, b| total(b).total_cmp(&total(a)))
}
