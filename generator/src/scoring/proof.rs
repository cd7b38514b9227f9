//! Proves a task: runs its checks side by side, and prints each as it ends, with its time.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Result, ensure};
use phases::{Check, Conclusion, Engine, Fate};
use rayon::prelude::*;
use task::Task;

use crate::store::{Data, citations};
use crate::terminal::exit::{self, Exit};
use crate::terminal::progress;

const SOURCE: &str = "the pinned hashes and cited lines fit the source";
const MECHANICAL: &str = "mechanical mutants";

/// How to prove tasks. Run it on a pool of [`super::threads`].
pub(crate) struct Proof<'a> {
    pub(crate) data: &'a Data,
    pub(crate) engine: &'a dyn Engine,
    /// Only the checks with this in their titles are run.
    pub(crate) only: &'a str,
    pub(crate) source_dir: Option<&'a Path>,
    pub(crate) runs_mechanical_mutants: bool,
}

impl Proof<'_> {
    pub(crate) fn run(&self, task: &Task) -> Result<Exit> {
        let id = task.id();
        let mut checks = self.checks(task);
        let all = checks.len();
        let only = self.only;
        checks.retain(|check| check.title.contains(only));
        ensure!(
            !checks.is_empty(),
            "no check of {id} has `{only}` in its title"
        );

        exit::print(&format!("{id}\n"))?;
        // The mechanical mutants take every thread, so they wait for the rest.
        let (last, first): (Vec<_>, _) = checks.iter().partition(|it| it.title == MECHANICAL);
        let failed = run_checks(id, &first)? + run_checks(id, &last)?;
        let verdict = match (failed, checks.len()) {
            (0, run) if run == all => format!("is proved: all {all} checks pass"),
            (0, run) => format!("passes the {run} checks that were run, of {all}"),
            (_, run) => format!("is not proved: {failed} of {run} checks fail"),
        };
        exit::print(&format!("{id} {verdict}\n"))?;
        Ok(Exit::judged(failed == 0))
    }

    fn checks<'a>(&'a self, task: &'a Task) -> Vec<Check<'a>> {
        let source = || citations::check(task, self.data, self.source_dir);
        let mut checks = vec![Check::new(SOURCE, source)];
        checks.extend(phases::checks(task, self.engine));
        if self.runs_mechanical_mutants {
            let mutants = || mechanical_mutants(task, self.engine);
            checks.push(Check::new(MECHANICAL, mutants));
        }
        checks
    }
}

/// Starts the checks in their order, and counts those that fail. The bar names the running ones.
fn run_checks(id: &str, checks: &[&Check]) -> Result<usize> {
    let bar = progress::bar(id.to_owned(), checks.len() as u64);
    let running = Mutex::new(BTreeSet::new());
    let toggle = |title: &String| {
        let mut running = running.lock().expect("nothing panics under this lock");
        if !running.remove(title) {
            running.insert(title.clone());
        }
        bar.set_message(Vec::from_iter(running.iter().cloned()).join("; "));
    };
    let failures = checks.iter().par_bridge().map(|Check { title, run }| {
        let start = Instant::now();
        toggle(title);
        let conclusion = run();
        toggle(title);
        bar.inc(1);
        let text = described(title, &conclusion, start.elapsed().as_secs_f64());
        progress::above(|| exit::print(&text))?;
        Ok(usize::from(!conclusion.faults.is_empty()))
    });
    let failed = failures.sum();
    bar.finish_and_clear();
    failed
}

fn mechanical_mutants(task: &Task, engine: &dyn Engine) -> Conclusion {
    if phases::fate(task, task.reference(), engine) != Fate::Survives {
        return Conclusion::fault("the reference itself loses a mark, so every mutant would");
    }
    let mutants = task::mutants::mechanical(task.reference());
    let (all, tenth) = (mutants.len() as u64, mutants.len().div_ceil(10) as u64);
    let bar = progress::bar(MECHANICAL.to_owned(), all);
    let done = Mutex::new(0);
    let fates = mutants.par_iter().with_max_len(1).map(|mutant| {
        let fate = phases::fate(task, &mutant.submission, engine);
        let mut done = done.lock().expect("nothing panics under this lock");
        *done += 1;
        bar.set_position(*done);
        // A log has no bar.
        if bar.is_hidden() && done.is_multiple_of(tenth) {
            eprintln!("{}: {done} of {all} {MECHANICAL} scored", task.id());
        }
        fate
    });
    let fates: Vec<_> = fates.collect();
    bar.finish_and_clear();
    phases::mutation_score(&mutants, &fates)
}

fn described(title: &str, conclusion: &Conclusion, seconds: f64) -> String {
    let (note, faults) = (&conclusion.note, &conclusion.faults);
    let mark = if faults.is_empty() { "ok  " } else { "FAIL" };
    let colon = if note.is_empty() { "" } else { ": " };
    let mut text = format!("  {mark} {seconds:5.1} s  {title}{colon}{note}\n");
    for line in faults.iter().chain(&conclusion.remarks) {
        let _ = writeln!(text, "                  {line}");
    }
    text
}
