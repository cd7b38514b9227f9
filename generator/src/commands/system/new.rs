//! `system new`: writes a task to fill in. It holds no traces, since only real code can give those.

use std::fs;

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};

use crate::commands::flags::DataArgs;
use crate::store::files;
use crate::terminal::exit::{self, Exit, fault};

static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/system");
/// Stands for the id in the template's paths and texts.
const ID: &str = "SYSTEM_ID";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The new system's id, which also names its TLA+ module
    id: String,
    #[command(flatten)]
    data: DataArgs,
}

pub(super) fn run(Args { id, data }: Args) -> Result<Exit> {
    files::check_name("a system", &id)?;
    let is_identifier =
        id.starts_with(|c: char| c.is_ascii_alphabetic()) && !id.contains(['-', '.']);
    ensure!(
        is_identifier,
        "`{id}` cannot name a TLA+ module: use a letter, then letters, digits and `_`"
    );
    let data = data.open_for_adding()?;
    let _lock = data.lock()?;
    ensure!(
        !data.system_ids()?.contains(&id),
        "there is already a system at {}",
        data.system_origin(&id)
    );
    files::check_new_name("a system", &id, &data.system_ids()?)?;

    // The lock is ours, so whatever is here was left by a command that died.
    let draft = data.path(".cache/new-system")?;
    fs::remove_dir_all(&draft).ok();
    let nested = TEMPLATE.dirs().flat_map(Dir::files);
    for file in TEMPLATE.files().chain(nested) {
        let path = file.path().to_string_lossy().replace(ID, &id);
        files::write_new(
            &draft.join(path),
            String::from_utf8_lossy(file.contents()).replace(ID, &id),
        )?;
    }
    let target = data.path(&format!("systems/{id}"))?;
    let moved =
        fs::create_dir_all(data.path("systems")?).and_then(|()| fs::rename(&draft, &target));
    moved
        .map_err(fault)
        .with_context(|| format!("cannot write {}", target.display()))?;

    exit::print(&format!("{}\n", target.display()))?;
    eprintln!("Follow BRIEF.md in that folder until `sysmobench system verify {id}` passes.");
    Ok(Exit::Done)
}
