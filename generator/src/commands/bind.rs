//! `bind`: writes a binding for a spec in another vocabulary, or checks the one that is there.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use phases::BINDING_FILE;
use task::Task;

use crate::commands::flags::{DataArgs, SpecArgs};
use crate::models::providers::ModelsArgs;
use crate::models::{self, Attempt, HelperArgs, Helpers};
use crate::store::files;
use crate::store::spec_file::SpecFile;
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
    helpers: HelperArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let (task, mut file) = args.spec.open(&args.data.open()?)?;
    let path = (args.binding).unwrap_or_else(|| args.spec.spec.with_file_name(BINDING_FILE));
    let helpers = args.helpers.with_binder(args.model);
    let helpers = helpers.open(&args.models.open()?, true, true)?;
    let skeleton = phases::binding_skeleton(&task, &file.submission);
    let skeleton = skeleton.with_context(|| format!("cannot bind {}", args.spec.spec.display()))?;

    if path.exists() && !args.force {
        ensure!(
            helpers.binder.is_none(),
            "{} exists: pass --force to replace it",
            path.display()
        );
        file.bind(&path, &task)?;
    } else if helpers.binder.is_none() && helpers.translator.is_none() {
        files::write_atomically(&path, skeleton)?;
        exit::print(&format!("{}\n", path.display()))?;
        eprintln!("Fill it in, then run `bind` again without --force to check it.");
        return Ok(Exit::Done);
    }
    if let Some(failed) = ask(&helpers, &task, &mut file, &path)? {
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
    check(&task, &file, &path)
}

/// Has the helpers write their parts, and stores each. Returns an attempt that is of no use.
fn ask(
    helpers: &Helpers,
    task: &Task,
    file: &mut SpecFile,
    path: &Path,
) -> Result<Option<Attempt>> {
    let replies = tempfile::tempdir().map_err(fault)?;
    let submission = &mut file.submission;
    let spinner = progress::spinner();
    if let Some(model) = &helpers.binder {
        spinner.set_message(format!("{} is writing the binding", model.profile.id));
        let attempt = models::bind(task, submission, model, replies.path())?;
        if !attempt.store(submission, path)? {
            return Ok(Some(attempt));
        }
    }
    if let Some(model) = &helpers.translator {
        spinner.set_message(format!("{} is translating", model.profile.id));
        if let Some(attempt) = models::translate(task, submission, model, replies.path())?
            && !attempt.store(submission, path)?
        {
            return Ok(Some(attempt));
        }
    }
    Ok(None)
}

fn check(task: &Task, file: &SpecFile, path: &Path) -> Result<Exit> {
    let review = phases::review_binding(task, &file.submission)?;
    let translations = phases::review_translations(task, &file.submission)?;
    let path = path.display();
    let mut text = String::new();
    if let Some(cause) = &review.bad_start {
        let _ = writeln!(text, "P3 and P4 cannot start: {cause}");
    }
    for doubt in review.doubts.iter().chain(&translations.faults) {
        let (line, message) = (doubt.line.unwrap_or(1), &doubt.message);
        let _ = writeln!(text, "{path}:{line}: {message}");
    }
    let passes = text.is_empty();
    if passes {
        let _ = writeln!(text, "{path} passes every check.");
    }
    for (what, names) in [
        (
            "Unmapped variables, whose properties do not run",
            &review.unmapped,
        ),
        ("Unbound actions, which score 0", &review.unbound),
        (
            "Disjuncts that are left out, and lose their point in P2",
            &review.left_out,
        ),
        (
            "Templates without a translation, which score 0",
            &translations.lacking,
        ),
    ] {
        if !names.is_empty() {
            let _ = writeln!(text, "{what}: {}", names.join(", "));
        }
    }
    exit::print(&text)?;
    Ok(if passes { Exit::Done } else { Exit::FellShort })
}
