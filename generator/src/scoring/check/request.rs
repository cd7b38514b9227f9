//! What `check` is asked to do, where it finds files, and the words that both engines share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tla_check::Simulation;

use crate::store::files;
use crate::terminal::Finding;

/// Reading a module can take a hundred times its size in memory.
pub(super) const MAX_MODULE_BYTES: u64 = 8 << 20;

// The summaries that both engines give.
pub(super) const ACCEPTED: &str = "The spec is well formed.";
pub(super) const REJECTED: &str = "The spec is rejected.";
pub(super) const NO_FAULT: &str = "No fault found.";
pub(super) const ASSUMPTION: &str = "An assumption fails.";
pub(super) const ERROR: &str = "An error stopped the check.";
pub(super) const DEADLOCK: &str = "Deadlock: no step is possible from the last state. \
    If the spec is meant to end, put `CHECK_DEADLOCK FALSE` in the configuration.";

/// What is to be checked, and how. The fields are the command's flags.
pub(crate) struct Check {
    pub(crate) spec: PathBuf,
    pub(crate) syntax: bool,
    pub(crate) config: Option<PathBuf>,
    pub(crate) library: Vec<PathBuf>,
    pub(crate) workers: NonZeroUsize,
    pub(crate) max_states: Option<u64>,
    pub(crate) max_steps: Option<u64>,
    pub(crate) simulation: Option<Simulation>,
    pub(crate) itf: Option<PathBuf>,
}

impl Check {
    pub(crate) fn save_trace(&self, Finding { trace, .. }: &Finding) -> Result<()> {
        match self.itf.as_ref().filter(|_| !trace.steps.is_empty()) {
            Some(path) => files::write_atomically(path, format!("{:#}\n", trace.to_itf())),
            None => Ok(()),
        }
    }

    /// The file of this name beside the spec, or else in a library.
    pub(super) fn find(&self, name: &str) -> Option<PathBuf> {
        let in_libraries = self.library.iter().map(|folder| folder.join(name));
        [self.spec.with_file_name(name)]
            .into_iter()
            .chain(in_libraries)
            .find(|path| files::is_file_as_spelt(path))
    }

    pub(super) fn config_path(&self) -> Result<PathBuf> {
        let beside = self.spec.with_extension("cfg");
        ensure!(
            self.config.is_some() || beside.exists(),
            "there is no {}; name a configuration with --config, or pass --syntax",
            beside.display()
        );
        Ok(self.config.clone().unwrap_or(beside))
    }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
