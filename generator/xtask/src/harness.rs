//! The programs that record traces, as each describes itself in its `harness.yaml`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::shell::{Run, copy_tree, read_tree};

/// The folders of a task that a harness writes.
pub(crate) const RECORDED: [&str; 2] = ["traces", "examples"];
const FILE: &str = "harness.yaml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Harness {
    format: u32,
    pub(crate) systems: Vec<String>,
    #[serde(default)]
    env: BTreeMap<String, String>,
    /// It gets more arguments: the system's id, an output folder and any schedules.
    record: Vec<String>,
    /// It gets an empty folder, and copies the package's source there, laid out as in the repository.
    source: Option<Vec<String>>,
    /// For each system, the recordings among which a fork's traces are chosen.
    #[serde(default)]
    candidates: BTreeMap<String, Candidates>,
    #[serde(default)]
    lint: Vec<Vec<String>>,
    #[serde(skip)]
    folder: PathBuf,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Candidates {
    runs: u64,
    steps: usize,
}

/// One run of a harness: the seed of its scheduler, and how far it goes.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) seed: u64,
    pub(crate) steps: usize,
}

impl Schedule {
    /// A schedule whose recording begins with this trace. It may go further, since harnesses differ
    /// in whether a refused call is one of their steps.
    pub(crate) fn covering(name: &Path, text: &str) -> Option<Self> {
        let seed = name
            .to_str()?
            .strip_prefix("seed-")?
            .strip_suffix(".ndjson")?;
        Some(Self {
            seed: seed.parse().ok()?,
            steps: text.lines().skip(1).count(),
        })
    }

    pub(crate) fn file(self) -> String {
        format!("seed-{}.ndjson", self.seed)
    }
}

/// The harnesses beside the systems of a data folder, and then those of the checkout.
pub(crate) fn load_all(root: &Path, data: &Path) -> Result<Vec<Harness>> {
    let own = folders(&data.join("systems"))?
        .into_iter()
        .map(|system| system.join("harness"));
    let own = own.filter(|folder| folder.join(FILE).exists());
    own.chain(folders(&root.join("generator/harnesses"))?)
        .map(Harness::load)
        .collect()
}

pub(crate) fn of<'h>(harnesses: &'h [Harness], system: &str) -> Result<&'h Harness> {
    let found = harnesses
        .iter()
        .find(|it| it.systems.iter().any(|id| id == system));
    found.with_context(|| {
        let known = Vec::from_iter(harnesses.iter().map(|it| it.systems.join(", ")));
        format!(
            "`{system}` has no harness; these have: {}",
            known.join(", ")
        )
    })
}

/// Runs every harness's own format check and linters.
pub(crate) fn lint(root: &Path) -> Result<()> {
    for harness in load_all(root, &root.join("data"))? {
        for words in &harness.lint {
            let linted = harness.command(words)?.run();
            linted.with_context(|| harness.folder.display().to_string())?;
        }
    }
    Ok(())
}

impl Harness {
    fn load(folder: PathBuf) -> Result<Self> {
        let file = folder.join(FILE);
        let read = || {
            let harness: Self = serde_saphyr::from_str(&fs::read_to_string(&file)?)?;
            ensure!(
                harness.format == 1,
                "it has format {}, and this release reads 1",
                harness.format
            );
            Ok(Self { folder, ..harness })
        };
        read().with_context(|| file.display().to_string())
    }

    /// Records one system into its task's folder, or with `check` fails if that would change it.
    pub(crate) fn record(&self, id: &str, task: &Path, check: bool) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        self.run(id, None, scratch.path(), &[])?;
        update(id, scratch.path(), task, check)
    }

    /// Records these schedules into `output`; with none, the system's `traces/` and `examples/`. The
    /// code that runs is that in `source`, or else the registry's.
    pub(crate) fn run(
        &self,
        system: &str,
        source: Option<&Path>,
        output: &Path,
        schedules: &[Schedule],
    ) -> Result<()> {
        fs::create_dir_all(output)?;
        let mut command = self.command(&self.record)?;
        command
            .env_remove("SOURCE_DIR")
            .envs(source.map(|folder| ("SOURCE_DIR", folder)));
        command.arg(system).arg(output);
        command
            .args(
                schedules
                    .iter()
                    .map(|it| format!("{}:{}", it.seed, it.steps)),
            )
            .run()
    }

    pub(crate) fn copy_source(&self, folder: &Path) -> Result<()> {
        let words = self
            .source
            .as_ref()
            .with_context(|| self.lacks("`source`"))?;
        fs::create_dir_all(folder)?;
        self.command(words)?.arg(folder).run()
    }

    /// The schedules among which a fork's are chosen, from the seed after this one.
    pub(crate) fn candidates(&self, system: &str, seed: u64) -> Result<Vec<Schedule>> {
        let lacking = || self.lacks(&format!("`candidates` for {system}"));
        let &Candidates { runs, steps } = self.candidates.get(system).with_context(lacking)?;
        Ok(Vec::from_iter((1..=runs).map(|run| Schedule {
            seed: seed + run,
            steps,
        })))
    }

    fn lacks(&self, key: &str) -> String {
        format!("{}: a fork needs {key}", self.folder.join(FILE).display())
    }

    fn command(&self, words: &[String]) -> Result<Command> {
        let (program, args) = words
            .split_first()
            .context("a command in harness.yaml is empty")?;
        let mut command = Command::new(program);
        command.args(args).envs(&self.env).current_dir(&self.folder);
        Ok(command)
    }
}

/// Makes a task's recorded files those in `fresh`, or with `check` fails unless they are already.
pub(crate) fn update(id: &str, fresh: &Path, task: &Path, check: bool) -> Result<()> {
    let has_traces = !read_tree(&fresh.join("traces"))?.is_empty();
    ensure!(has_traces, "the harness wrote no traces for {id}");
    let changed = differences(fresh, task)?;
    if changed.is_empty() {
        println!("{id}: the recording equals the stored traces");
        return Ok(());
    }
    let names = Vec::from_iter(changed.iter().map(|path| path.to_string_lossy())).join(", ");
    ensure!(!check, "{id}: the recording differs in {names}");
    copy_tree(fresh, task)?;
    for stale in changed.iter().filter(|path| !fresh.join(path).exists()) {
        fs::remove_file(task.join(stale))?;
    }
    println!("{id}: changed {names}");
    Ok(())
}

/// The folders in one, in order. One that does not exist has none.
pub(crate) fn folders(top: &Path) -> Result<Vec<PathBuf>> {
    if !top.exists() {
        return Ok(Vec::new());
    }
    let children = top
        .read_dir()
        .with_context(|| format!("cannot list {}", top.display()))?;
    let mut folders = children
        .map(|child| Ok(child?.path()))
        .collect::<Result<Vec<_>>>()?;
    folders.retain(|folder| folder.is_dir());
    folders.sort();
    Ok(folders)
}

/// The recorded files that only one folder has, or that differ.
fn differences(fresh: &Path, task: &Path) -> Result<Vec<PathBuf>> {
    let mut changed = Vec::new();
    for part in RECORDED {
        let (new, old) = (read_tree(&fresh.join(part))?, read_tree(&task.join(part))?);
        let names = new
            .keys()
            .chain(old.keys().filter(|name| !new.contains_key(*name)));
        let differing = names.filter(|name| new.get(*name) != old.get(*name));
        changed.extend(differing.map(|name| Path::new(part).join(name)));
    }
    Ok(changed)
}
