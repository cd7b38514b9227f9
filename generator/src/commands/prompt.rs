//! `prompt`: prints what a model is asked for one task.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use phases::{Method, SOURCE_PLACEHOLDER};

use crate::data::DataArgs;
use crate::exit::{self, Exit};
use crate::{sources, tasks};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The system to model
    #[arg(long, value_name = "ID")]
    task: String,
    /// What the model is shown: the source, example traces, or neither
    #[arg(long, value_parser = method_parser(), default_value = "direct_call")]
    method: Method,
    /// A checkout of the system's pinned commit [default: fetch it with git, once]
    #[arg(long, value_name = "DIR")]
    source_dir: Option<PathBuf>,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let data = args.data.open()?;
    let task = tasks::load(&data, &args.task)?;
    let mut prompt = task.prompt_template(args.method);
    if args.method == Method::DirectCall {
        let source = sources::section(&task, &data, args.source_dir.as_deref())?;
        prompt = prompt.replacen(SOURCE_PLACEHOLDER, &source, 1);
    }
    ensure!(
        args.method != Method::TraceBased || task.has_examples(),
        "{} has no traces in examples/ for `trace_based` to show",
        data.system_origin(&args.task)
    );
    exit::print(&prompt)?;
    Ok(Exit::Done)
}

pub(super) fn method_parser() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::ALL.iter().map(|method| method.name())).map(|name| {
        let found = Method::ALL.iter().find(|method| method.name() == name);
        *found.expect("one of the possible values")
    })
}
