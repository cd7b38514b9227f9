//! `system verify`: runs all of a task's checks, and names whatever is missing or inconsistent.

use std::fmt::Write;

use anyhow::Result;
use phases::{Conclusion, Engine};
use rayon::prelude::*;
use task::Task;

use crate::commands::flags::{DataArgs, EngineArgs};
use crate::scoring::threads;
use crate::store::tasks;
use crate::terminal::exit::{self, Exit};
use crate::terminal::progress;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The systems or forks to prove
    #[arg(
        value_name = "ID",
        required_unless_present = "all",
        conflicts_with = "all"
    )]
    ids: Vec<String>,
    /// Prove every system and fork
    #[arg(long)]
    all: bool,
    /// Run only the checks whose titles contain this text
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let data = args.data.open()?;
    let engine = args.engine.open()?;
    let pool = threads::pool()?;
    let only = args.only.unwrap_or_default();
    let mut worst = Exit::Done;
    for id in if args.all {
        [data.system_ids()?, data.fork_ids()?].concat()
    } else {
        args.ids
    } {
        let proved = tasks::load_to_prove(&data, &id)
            .and_then(|task| pool.install(|| prove(&task, &*engine, &only)));
        worst = worst.max(proved.unwrap_or_else(|error| exit::report(&error)));
    }
    Ok(worst)
}

fn prove(task: &Task, engine: &dyn Engine, only: &str) -> Result<Exit> {
    let mut checks = phases::checks(task);
    let all = checks.len();
    checks.retain(|check| check.title().contains(only));
    anyhow::ensure!(
        !checks.is_empty(),
        "no check of {} has `{only}` in its title",
        task.id()
    );

    let bar = progress::bar(task.id().to_owned(), checks.len() as u64);
    let results: Vec<_> = (checks.par_iter().with_max_len(1))
        .map(|check| (check.title(), check.run(engine)))
        .inspect(|_| bar.inc(1))
        .collect();
    bar.finish_and_clear();

    let mut text = format!("{}\n", task.id());
    results
        .iter()
        .for_each(|(title, conclusion)| describe(&mut text, title, conclusion));
    let failed = results
        .iter()
        .filter(|(_, it)| !it.faults.is_empty())
        .count();
    let verdict = match (failed, results.len()) {
        (0, run) if run == all => format!("is proved: all {all} checks pass"),
        (0, run) => format!("passes the {run} checks that were run, of {all}"),
        (_, run) => format!("is not proved: {failed} of {run} checks fail"),
    };
    exit::print(&format!("{text}{} {verdict}\n", task.id()))?;
    Ok(if failed == 0 {
        Exit::Done
    } else {
        Exit::FellShort
    })
}

fn describe(text: &mut String, title: &str, conclusion: &Conclusion) {
    let mark = if conclusion.faults.is_empty() {
        "ok  "
    } else {
        "FAIL"
    };
    let colon = if conclusion.note.is_empty() { "" } else { ": " };
    let _ = writeln!(text, "  {mark}  {title}{colon}{}", conclusion.note);
    for fault in &conclusion.faults {
        let _ = writeln!(text, "          {fault}");
    }
}
