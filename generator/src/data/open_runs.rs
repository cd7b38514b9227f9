//! Runs that are filled in over time. One starts out as a failure, and stays so if its writer dies.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::submissions::{check_entry_id, record_entry};
use super::{Data, EntryFile, Lock, RunRecord, StoredRun};
use crate::exit::fault;
use crate::files;

impl Data {
    /// Makes sure that an entry is in the user's folder, and stands for this model and method.
    pub(crate) fn open_entry(&self, id: &str, about: &EntryFile) -> Result<()> {
        check_entry_id(id)?;
        let _lock = self.lock_file(".cache/entries", "the entries")?;
        let entry = self.user.join("submissions").join(id);
        record_entry(&entry.join("entry.yaml"), about)
    }

    /// Waits until no other command is adding to this cell. Other cells are not held up.
    pub(crate) fn lock_cell(&self, entry: &str, system: &str) -> Result<Lock> {
        let what = format!("{entry}/{system}");
        self.lock_file(&format!(".cache/cells/{what}"), &what)
    }

    /// Adds a run to an open entry's cell, whose lock the caller holds. Those of the named texts
    /// that there are go into a folder, which is then moved into place in one step.
    pub(crate) fn add_run<'a>(
        &self,
        (entry, system): (&str, &str),
        record: RunRecord,
        texts: impl IntoIterator<Item = (String, Option<&'a str>)>,
    ) -> Result<StoredRun> {
        let cell = format!("submissions/{entry}/{system}");
        let draft = self.path(&format!("{cell}/.adding"))?;
        // Whatever is here was left by a command that died.
        fs::remove_dir_all(&draft).ok();
        files::write_atomically(&draft.join("run.json"), files::to_json(&record.filed())?)?;
        for (name, text) in texts {
            if let Some(text) = text {
                files::write_atomically(&draft.join(name), text)?;
            }
        }
        let last = self.runs(entry, system)?.pop().map_or(0, |it| it.number);
        let target = self.path(&format!("{cell}/run_{}", u64::from(last) + 1))?;
        let renamed = fs::rename(&draft, &target).map_err(fault);
        renamed.with_context(|| format!("cannot write {}", target.display()))?;
        let added = self.runs(entry, system)?.pop();
        added.with_context(|| format!("{} has gone", target.display()))
    }
}

impl StoredRun {
    /// Where to write the run's files. A built-in run has no such place.
    pub(crate) fn folder(&self) -> Result<PathBuf> {
        self.place.on_disk()
    }
}
