//! Reads stored runs: `submissions/<entry>/<system>/run_<n>/`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use board::{Party, Tokens};
use serde::{Deserialize, Serialize};
use task::Submission;

use super::{Data, DataPath};
use crate::store::files::{self, FORMAT};

/// The largest module, cfg or binding of a stored run.
pub(crate) const MAX_SPEC_BYTES: u64 = 1 << 20;

/// `run.json`: how one spec came about.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RunRecord {
    /// Filing a run sets this and `filed_at`.
    pub(crate) format: u32,
    pub(crate) filed_at: Option<String>,
    pub(crate) method: Option<board::Method>,
    /// The SHA-256 of `sha256sum`'s listing of the source files that filled `prompt.md`.
    pub(crate) source_sha256: Option<String>,
    pub(crate) tokens: Option<Tokens>,
    pub(crate) seconds: Option<f64>,
    pub(crate) cost_usd: Option<f64>,
    /// Why it has no spec.
    pub(crate) failure: Option<String>,
    /// Read it through [`Self::failed_by`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) failed_by: Option<Party>,
    /// The requests that were sent. The tokens and the cost are those of all of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) calls: Option<u32>,
    /// The provider's own name for the model that answered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) answered_by: Option<String>,
    /// It was perfect, and for that reason its cell got no more runs.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) stopped_early: bool,
    /// An agent wrote it that could reach nothing but its own folder.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) confined: bool,
    /// Whether the reply met the limit on tokens, time or cost.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) truncated: bool,
    /// Its place in the original benchmark's folders, if `import` took it from there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) imported_from: Option<String>,
}

impl RunRecord {
    /// Whose failure it is, if it has one. A record without the key says so in its words only.
    pub(crate) fn failed_by(&self) -> Option<Party> {
        let by_words = match self.failure.as_deref()? {
            "the model declined to answer" | "truncated before any text: raise the limit" => {
                Party::Model
            }
            _ => Party::Provider,
        };
        Some(self.failed_by.unwrap_or(by_words))
    }

    /// The record as it is stored now.
    pub(crate) fn filed(self) -> Self {
        Self {
            format: FORMAT,
            filed_at: Some(files::now()),
            ..self
        }
    }
}

/// The folder of a stored run. Nothing in it has been read yet.
#[derive(Clone)]
pub(crate) struct StoredRun {
    pub(crate) number: u32,
    pub(super) place: DataPath,
}

/// The spec in a run's folder, or in that of its repair.
pub(super) fn read_submission(folder: &DataPath, module: &str) -> Result<Submission> {
    let found = Submission::from_folder(module, |name| folder.join(name).read(MAX_SPEC_BYTES))?;
    found.with_context(|| format!("{folder} has no {module}.tla"))
}

impl Data {
    /// The runs of one cell, by their numbers.
    pub(crate) fn runs(&self, entry: &str, system: &str) -> Result<Vec<StoredRun>> {
        let cell = self.entry_place(entry).join(system);
        let mut runs = Vec::new();
        for name in cell.folders()? {
            let place = cell.join(&name);
            let number = name.strip_prefix("run_").and_then(|it| it.parse().ok());
            match number.filter(|number| name == format!("run_{number}")) {
                Some(number) => runs.push(StoredRun { number, place }),
                None => {
                    eprintln!("warning: {place} is left out: a run is named run_1, run_2 and so on")
                }
            }
        }
        runs.sort_by_key(|run| run.number);
        Ok(runs)
    }
}

impl StoredRun {
    /// `run.json`, which a spec that was put there by hand need not have.
    pub(crate) fn record(&self) -> Result<RunRecord> {
        let record = self.place.join("run.json").parse(files::from_json)?;
        Ok(record.unwrap_or_default())
    }

    pub(crate) fn original(&self, module: &str) -> Result<Submission> {
        read_submission(&self.place, module)
    }

    /// Where to write the run's files. A built-in run has no such place.
    pub(crate) fn folder(&self) -> Result<PathBuf> {
        self.place.on_disk()
    }
}
