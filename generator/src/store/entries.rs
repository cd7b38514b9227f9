//! The entries, each a row of the evaluated board: `submissions/<entry>/entry.yaml`.

use anyhow::{Context, Result, bail, ensure};
use board::{Kind, Method};
use serde::{Deserialize, Serialize};

use super::{Data, DataPath, check_entry_id};
use crate::store::files::{self, FORMAT};

/// `entry.yaml`: whatever wrote an entry's specs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct EntryFile {
    /// Opening an entry sets this.
    pub(crate) format: u32,
    /// The name to display. The default is the entry's id.
    pub(crate) name: Option<String>,
    pub(crate) organisation: Option<String>,
    pub(crate) kind: Kind,
    pub(crate) model: Option<String>,
    pub(crate) method: Option<Method>,
    pub(crate) description: Option<String>,
    /// Why it takes no rank, such as `abandoned`.
    pub(crate) unranked: Option<String>,
}

impl Data {
    /// The names of the entries' folders, in order. [`Self::entry`] says whether each is sound.
    pub(crate) fn entry_ids(&self) -> Result<Vec<String>> {
        let ids = self.ids("submissions", !self.settings.hide_builtin_entries)?;
        Ok(ids.into_iter().collect())
    }

    /// The entries of the user's folder, which are those that can be repaired.
    pub(crate) fn own_entry_ids(&self) -> Result<Vec<String>> {
        Ok(self.ids("submissions", false)?.into_iter().collect())
    }

    pub(crate) fn entry(&self, id: &str) -> Result<EntryFile> {
        let file = self.entry_place(id).join("entry.yaml");
        let about: EntryFile = file.parse(files::from_yaml)?.unwrap_or_default();
        check_kind(about.kind).with_context(|| file.to_string())?;
        Ok(about)
    }

    /// The systems for which an entry has a folder.
    pub(crate) fn entry_systems(&self, entry: &str) -> Result<Vec<String>> {
        check_entry_id(entry)?;
        Ok(self.entry_place(entry).folders()?.into_iter().collect())
    }

    /// Makes sure that an entry is in the user's folder, and stands for this model and method.
    pub(crate) fn open_entry(&self, id: &str, about: &EntryFile) -> Result<()> {
        check_entry_id(id)?;
        let _lock = self.lock_file(".cache/entries", "the entries")?;
        self.check_if_new(id)?;
        let entry = self.user.join("submissions").join(id);
        record_entry(&entry.join("entry.yaml"), about)
    }

    /// Fails if there is no such entry, and one could not be made under this id.
    pub(crate) fn check_if_new(&self, id: &str) -> Result<()> {
        let known = self.entry_ids()?;
        if known.iter().any(|other| other == id) {
            return Ok(());
        }
        files::check_new_name("an entry", id, &known)
    }

    pub(super) fn entry_place(&self, id: &str) -> DataPath {
        self.find(&format!("submissions/{id}"))
    }
}

/// Writes a new entry's file. A row stands for one model and one method, so an entry that exists
/// takes no run of another.
fn record_entry(file: &DataPath, about: &EntryFile) -> Result<()> {
    let Some(stored): Option<EntryFile> = file.parse(files::from_yaml)? else {
        let mut about = about.clone();
        about.format = FORMAT;
        return files::write_atomically(&file.on_disk()?, files::to_yaml(&about)?);
    };
    let [old, new] = [&stored, about].map(|it| it.method.clone().map(String::from));
    for (key, stored, given) in [
        ("model", &stored.model, &about.model),
        ("method", &old, &new),
    ] {
        if let (Some(stored), Some(given)) = (stored, given)
            && stored != given
        {
            bail!("{file} has the {key} `{stored}`; file a run of `{given}` under another --entry");
        }
    }
    Ok(())
}

pub(super) fn check_kind(kind: Kind) -> Result<()> {
    ensure!(
        !kind.is_of_tasks(),
        "the kind `{}` is kept for the tasks' own specs; use model, agent or sample",
        kind.as_str()
    );
    Ok(())
}
