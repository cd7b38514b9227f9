//! `score`: all four phases for one spec.

use std::path::PathBuf;

use anyhow::Result;

use crate::commands::flags::{DataArgs, EngineArgs, SpecArgs};
use crate::store::files;
use crate::terminal;
use crate::terminal::exit::{self, Exit};
use crate::terminal::progress;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    spec: SpecArgs,
    /// Its binding, if it is not written in the contract's vocabulary; see `bind`
    #[arg(long, value_name = "FILE")]
    binding: Option<PathBuf>,
    /// Print the scores and all the evidence as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let (task, mut file) = args.spec.open(&args.data.open()?)?;
    if let Some(path) = &args.binding {
        file.bind(path, &task)?;
    }
    let engine = args.engine.open()?;

    let spinner = progress::spinner();
    let report = phases::score(&task, &file.submission, &*engine, &mut |at| {
        spinner.set_message(format!("P{}: {}", at.phase, at.detail));
    });
    spinner.finish_and_clear();

    exit::print(&if args.json {
        files::to_json(&report)?
    } else {
        terminal::report(&report, &task, &file.submission, &|name| file.label(name))
    })?;
    if args.binding.is_none() && phases::needs_binding(&task, &file.submission) {
        eprintln!(
            "The spec has its own vocabulary: `sysmobench bind` writes a file for --binding."
        );
    }
    Ok(if report.is_incomplete() {
        Exit::Fault
    } else if report.fell_short() {
        Exit::FellShort
    } else {
        Exit::Done
    })
}
