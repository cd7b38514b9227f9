//! What is added to a stored run afterwards: `repaired/`. The run's own files are never changed.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use phases::{BINDING_FILE, Repair};
use serde::de::DeserializeOwned;

use super::{Data, RepairManifest, StoredRun};
use crate::exit::fault;
use crate::files;

impl Data {
    /// The entries of the user's folder, which are those that can be repaired.
    pub(crate) fn own_entry_ids(&self) -> Result<Vec<String>> {
        Ok(self.ids("submissions", false)?.into_iter().collect())
    }
}

impl RepairManifest {
    /// Whether the repaired spec parses and runs.
    pub(crate) fn is_complete(&self) -> bool {
        let is_true = |key: &str| self.rest.get(key) == Some(&true.into());
        is_true("p1_passed") && is_true("p2_passed")
    }
}

impl StoredRun {
    /// Stores a repair whole or not at all, in place of any earlier one. That one's binding is
    /// kept. The caller holds the cell's lock.
    pub(crate) fn file_repair(&self, module: &str, repair: &Repair) -> Result<()> {
        let earlier = self.place.join("repaired").join(BINDING_FILE);
        let binding = earlier.read(files::MAX_FILE_BYTES)?;
        let (spec, manifest) = (repair.submission(), files::to_json(&repair.manifest())?);

        // The lock is ours, so whatever is here was left by a command that died.
        let workshop = self.place.join(".repairing").on_disk()?;
        fs::remove_dir_all(&workshop).ok();
        let draft = workshop.join("repaired");
        for (name, text) in [
            (format!("{module}.tla"), Some(spec.spec.clone())),
            (format!("{module}.cfg"), spec.config.clone()),
            (BINDING_FILE.to_owned(), binding),
            ("repair_manifest.json".to_owned(), Some(manifest)),
            ("repair_report.md".to_owned(), Some(repair.report())),
        ] {
            text.map_or(Ok(()), |text| {
                files::write_atomically(&draft.join(name), text)
            })?;
        }
        let target = self.repair_folder()?;
        let swapped = files::swap(&draft, &target).map_err(fault);
        swapped.with_context(|| format!("cannot write {}", target.display()))?;
        fs::remove_dir_all(&workshop).ok();
        Ok(())
    }

    pub(crate) fn repair_folder(&self) -> Result<PathBuf> {
        self.place.join("repaired").on_disk()
    }

    /// `repaired/repair_report.md`, if there is one.
    pub(crate) fn repair_report(&self) -> Result<Option<String>> {
        let file = self.place.join("repaired/repair_report.md");
        file.read(files::MAX_FILE_BYTES)
    }

    /// One of the run's JSON files, if it has it.
    pub(crate) fn json<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.place.join(name).parse(files::from_json)
    }
}
