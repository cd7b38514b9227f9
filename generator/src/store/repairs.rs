//! What is added to a stored run afterwards: `repaired/`. The run's own files are never changed.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use phases::BINDING_FILE;
use repair::Repair;
use serde::{Deserialize, Serialize};
use task::Submission;

use super::runs::read_submission;
use super::{MAX_SPEC_BYTES, StoredRun};
use crate::store::files;
use crate::terminal::exit::fault;

/// What `repaired/repair_manifest.json` says of a repair. Its keys are the original benchmark's.
#[derive(Serialize, Deserialize)]
pub(crate) struct RepairManifest {
    pub(crate) status: board::RepairStatus,
    pub(crate) edit_count: u32,
    /// An agent made it that could reach more than its own folder.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) unconfined: bool,
    #[serde(flatten)]
    rest: serde_json::Map<String, serde_json::Value>,
}

impl RepairManifest {
    /// Whether the repaired spec parses and runs.
    pub(crate) fn is_complete(&self) -> bool {
        let is_true = |key: &str| self.rest.get(key) == Some(&true.into());
        is_true("p1_passed") && is_true("p2_passed")
    }
}

impl StoredRun {
    /// The repaired spec and its manifest, if the run has been repaired.
    pub(crate) fn repair(&self, module: &str) -> Result<Option<(Submission, RepairManifest)>> {
        let place = self.place.join("repaired");
        if !place.exists() {
            return Ok(None);
        }
        let file = place.join("repair_manifest.json");
        let manifest = file.parse(files::from_json)?;
        let manifest = manifest.with_context(|| format!("{file} is missing"))?;
        let mut files = read_submission(&place, module)?;
        // A repair keeps the variables and the disjuncts of `Next`, so the run's binding still fits.
        if files.binding.is_none() {
            files.binding = self.place.join(BINDING_FILE).read(MAX_SPEC_BYTES)?;
        }
        Ok(Some((files, manifest)))
    }

    /// Stores a repair whole or not at all, in place of any earlier one. That one's binding is
    /// kept. The caller holds the cell's lock. `unconfined` is about the model that was asked.
    pub(crate) fn file_repair(
        &self,
        module: &str,
        repair: &Repair,
        unconfined: bool,
    ) -> Result<()> {
        let earlier = self.place.join("repaired").join(BINDING_FILE);
        let spec = Submission {
            binding: earlier.read(files::MAX_FILE_BYTES)?,
            ..repair.submission().clone()
        };
        let mut manifest = repair.manifest();
        if unconfined && !manifest["model"].is_null() {
            manifest["unconfined"] = true.into();
        }
        let manifest = files::to_json(&manifest)?;

        // The lock is ours, so whatever is here was left by a command that died.
        let workshop = self.place.join(".repairing").on_disk()?;
        fs::remove_dir_all(&workshop).ok();
        let draft = workshop.join("repaired");
        for (name, text) in spec.named_files(module) {
            files::write_atomically(&draft.join(name), text)?;
        }
        files::write_atomically(&draft.join("repair_manifest.json"), manifest)?;
        files::write_atomically(&draft.join("repair_report.md"), repair.report())?;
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
}
