//! `bind`: writes a binding for a spec in another vocabulary, or checks the one that is there.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use phases::BINDING_FILE;

use crate::commands::flags::{AuthorArgs, DataArgs, ModelsArgs, SpecArgs};
use crate::models::binding;
use crate::store::files;
use crate::terminal::exit::{self, Exit, fault};
use crate::terminal::progress;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    spec: SpecArgs,
    /// The file to write or, if it exists, to check [default: binding.yaml beside the spec]
    #[arg(long, value_name = "FILE")]
    binding: Option<PathBuf>,
    /// The model or agent that writes it [default: nobody; a skeleton is written]
    #[arg(long, value_name = "NAME", conflicts_with = "tv_agent")]
    model: Option<String>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    models: ModelsArgs,
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    authors: AuthorArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let (task, mut file) = args.spec.open(&args.data.open()?)?;
    let path = (args.binding).unwrap_or_else(|| args.spec.spec.with_file_name(BINDING_FILE));
    let mut names = args.authors.names();
    names.agent = args.model.as_deref().or(names.agent);
    let authors = names.open(&args.models.open()?, true, true)?;
    let skeleton = phases::binding_skeleton(&task, &file.submission);
    let skeleton = skeleton.with_context(|| format!("cannot bind {}", args.spec.spec.display()))?;

    if path.exists() && !args.force {
        ensure!(
            authors.binder.is_none(),
            "{} exists: pass --force to replace it",
            path.display()
        );
        file.bind(&path, &task)?;
    } else if authors.binder.is_none() && authors.translator.is_none() {
        files::write_atomically(&path, skeleton)?;
        exit::print(&format!("{}\n", path.display()))?;
        eprintln!("Fill it in, then run `bind` again without --force to check it.");
        return Ok(Exit::Done);
    }
    let replies = tempfile::tempdir().map_err(fault)?;
    let spinner = progress::spinner().with_message("writing the binding");
    let failed = authors.write(&task, &mut file.submission, true, &path, replies.path());
    spinner.finish_and_clear();
    if let Some(failed) = failed? {
        exit::print(&failed.text)?;
        eprintln!("No answer passed the checks. The last is above, and was not stored:");
        failed.faults.iter().for_each(|it| eprintln!("- {it}"));
        return Ok(Exit::FellShort);
    }
    ensure!(
        file.submission.binding.is_some(),
        "the task `{}` has no templates to translate; name --model to have a binding written",
        task.id()
    );
    binding::check(&task, &file.submission, &path)
}
