//! The programs that record traces, as each describes itself in its `harness.yaml`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::shell::{Run, copy_tree, read_tree};

/// The folders of a task that a harness writes.
const RECORDED: [&str; 2] = ["traces", "examples"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Harness {
    format: u32,
    systems: Vec<String>,
    #[serde(default)]
    env: BTreeMap<String, String>,
    /// It gets two more arguments: the system's id and an output folder.
    record: Vec<String>,
    #[serde(default)]
    lint: Vec<Vec<String>>,
    #[serde(skip)]
    folder: PathBuf,
}

/// Records these systems, or all if none is named. With `check` it only compares.
pub(crate) fn record(root: &Path, systems: &[String], check: bool) -> Result<()> {
    let harnesses = load_all(root)?;
    let by_system = harnesses
        .iter()
        .flat_map(|h| h.systems.iter().map(move |id| (id, h)));
    let mut by_system: BTreeMap<&String, &Harness> = by_system.collect();
    if let Some(unknown) = systems.iter().find(|id| !by_system.contains_key(id)) {
        let known: Vec<&str> = by_system.keys().map(|id| id.as_str()).collect();
        bail!(
            "`{unknown}` has no harness; these have: {}",
            known.join(", ")
        );
    }
    by_system.retain(|id, _| systems.is_empty() || systems.contains(id));
    for (id, harness) in by_system {
        harness.record(id, &root.join("data/systems").join(id), check)?;
    }
    Ok(())
}

/// Runs every harness's own format check and linters.
pub(crate) fn lint(root: &Path) -> Result<()> {
    for harness in load_all(root)? {
        for words in &harness.lint {
            let linted = harness.command(words)?.run();
            linted.with_context(|| harness.folder.display().to_string())?;
        }
    }
    Ok(())
}

impl Harness {
    fn load(folder: PathBuf) -> Result<Self> {
        let file = folder.join("harness.yaml");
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
    fn record(&self, id: &str, task: &Path, check: bool) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let fresh = scratch.path();
        self.command(&self.record)?.arg(id).arg(fresh).run()?;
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

    fn command(&self, words: &[String]) -> Result<Command> {
        let (program, args) = words
            .split_first()
            .context("a command in harness.yaml is empty")?;
        let mut command = Command::new(program);
        command.args(args).envs(&self.env).current_dir(&self.folder);
        Ok(command)
    }
}

fn load_all(root: &Path) -> Result<Vec<Harness>> {
    let top = root.join("generator/harnesses");
    let children = top
        .read_dir()
        .with_context(|| format!("cannot list {}", top.display()))?;
    let mut folders = children
        .map(|child| Ok(child?.path()))
        .collect::<Result<Vec<_>>>()?;
    folders.retain(|folder| folder.is_dir());
    folders.sort();
    folders.into_iter().map(Harness::load).collect()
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

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn check_names_what_differs_and_record_mends_it() {
        let root = tempfile::tempdir().unwrap();
        let [harness, traces] =
            ["generator/harnesses/echo", "data/systems/gate/traces"].map(|path| {
                fs::create_dir_all(root.path().join(path)).unwrap();
                root.path().join(path)
            });
        let description = "format: 1\nsystems: [gate]\nenv: {WORD: open}\n\
            record: [sh, -c, 'mkdir $1/traces && echo $0 $WORD > $1/traces/new']\n";
        fs::write(harness.join("harness.yaml"), description).unwrap();
        fs::write(traces.join("old"), "").unwrap();

        let error = record(root.path(), &[], true).unwrap_err().to_string();
        assert_eq!(
            error,
            "gate: the recording differs in traces/new, traces/old"
        );
        record(root.path(), &["gate".into()], false).unwrap();
        assert_eq!(
            read_tree(&traces).unwrap(),
            [("new".into(), b"gate open\n".to_vec())].into()
        );
        record(root.path(), &[], true).unwrap();
        assert!(record(root.path(), &["door".into()], true).is_err());
    }
}
