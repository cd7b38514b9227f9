//! `check --engine tlc`: gives SANY or TLC a copy of the spec's files, and reports in their words.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use board::Problem;
use phases::{Tlc, TlcEnding};
use tla_check::Simulation;

use super::request::{
    ACCEPTED, ASSUMPTION, Check, DEADLOCK, ERROR, MAX_MODULE_BYTES, NO_FAULT, REJECTED, file_name,
};
use crate::scoring::java::Jvm;
use crate::store::files;
use crate::terminal::{CheckVerdict, Finding, Note, TlcWords};

/// What the copy of the configuration is called.
const CONFIG: &str = "Model.cfg";
const UNDECIDED: &str = "TLC gave no verdict; that says nothing about the spec.";

type Files = BTreeMap<String, String>;

pub(super) fn examine(check: &Check, tlc: &Tlc<Jvm>) -> Result<Finding> {
    ensure!(
        check.itf.is_none() && check.max_states.is_none() && check.max_steps.is_none(),
        "--itf, --max-states and --max-steps are for the built-in engine; TLC is bounded by --tlc-timeout"
    );
    let mut files = modules(check)?;
    if !check.syntax {
        files.insert(CONFIG.to_owned(), files::read_text(&check.config_path()?)?);
    }
    let mut finding = decide(check, tlc, &files).unwrap_or_else(|reason| {
        let note = Note::quoting(&phases::evidence::problem(&reason, None), None, None);
        Finding::new(CheckVerdict::ToolError, UNDECIDED, vec![note])
    });
    finding.tlc.get_or_insert_default();
    Ok(finding)
}

/// The spec, and every module at hand whose name it mentions, directly or through another.
/// Only SANY may say which of them it really uses. Nothing else is copied, since TLC would run a
/// `.class` file that lies beside a module.
fn modules(check: &Check) -> Result<Files> {
    let (mut files, mut seen) = (Files::new(), BTreeSet::new());
    let mut pending = vec![check.spec.clone()];
    while let Some(path) = pending.pop() {
        let text = files::read_limited(&path, MAX_MODULE_BYTES)?;
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let new = words.filter(|word| !word.is_empty() && seen.insert((*word).to_owned()));
        pending.extend(new.filter_map(|word| check.find(&format!("{word}.tla"))));
        files.entry(file_name(&path)).or_insert(text);
    }
    Ok(files)
}

fn decide(check: &Check, tlc: &Tlc<Jvm>, files: &Files) -> Result<Finding, String> {
    let note = |problem: &Problem| {
        let name = problem.location.as_ref().map(|it| it.file.as_str());
        let path = name.and_then(|name| Some(check.find(name)?.display().to_string()));
        let text = name.and_then(|name| files.get(name));
        Note::quoting(problem, path, text.map(String::as_str))
    };
    let root = file_name(&check.spec);
    let spec = match tlc.check_syntax(&root, files)? {
        Ok(spec) => spec,
        Err(errors) => {
            let notes = errors.iter().map(note).collect();
            return Ok(Finding::new(CheckVerdict::Rejected, REJECTED, notes));
        }
    };
    if check.syntax {
        return Ok(Finding::new(CheckVerdict::Ok, ACCEPTED, Vec::new()));
    }
    let mut flags = format!("-config {CONFIG} -workers {}", check.workers);
    if let Some(Simulation { seed, walks, depth }) = check.simulation {
        flags += &format!(" -simulate num={walks} -depth {depth} -seed {seed}");
    }
    let flags: Vec<&str> = flags.split(' ').collect();
    let run = spec.check(&flags)?;
    let (verdict, summary) = match run.ending {
        TlcEnding::Ok if check.simulation.is_some() => {
            (CheckVerdict::Bounded, "No fault found on these walks.")
        }
        TlcEnding::Ok => (CheckVerdict::Ok, NO_FAULT),
        TlcEnding::Assumption => (CheckVerdict::Assumption, ASSUMPTION),
        TlcEnding::Invariant => (CheckVerdict::Invariant, "An invariant is violated."),
        TlcEnding::Deadlock => (CheckVerdict::Deadlock, DEADLOCK),
        TlcEnding::Property => (CheckVerdict::Liveness, "A property is violated."),
        TlcEnding::Error => (CheckVerdict::Error, ERROR),
    };
    Ok(Finding {
        tlc: Some(TlcWords {
            distinct_states: run.distinct_states,
            states: run.states,
        }),
        printed: run.printed,
        ..Finding::new(verdict, summary, run.problem.iter().map(note).collect())
    })
}
