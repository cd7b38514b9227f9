//! Reports and summaries of tasks that earlier builds computed, under a hash of all that they depend
//! on. The cache is only a saving: whatever is wrong with it, the work is done again.

use std::collections::HashSet;
use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, anyhow};
use board::Report;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::store::files::write_atomically;
use crate::store::{Data, Lock};

/// Reports that a build did not use are kept up to this many, for an edit that is taken back.
const SPARE_REPORTS: usize = 1000;

#[derive(Default)]
pub(super) struct Cache {
    /// There is none in a data folder that cannot be written.
    folder: Option<PathBuf>,
    _lock: Option<Lock>,
    used: Mutex<HashSet<PathBuf>>,
    hits: AtomicUsize,
    misses: AtomicUsize,
}

impl Cache {
    /// Opens the cache, and holds the data folder against other commands until it is closed.
    pub(super) fn open(data: &Data) -> Self {
        let opened = data
            .lock()
            .and_then(|lock| Ok((data.path(".cache/scores")?, lock)));
        let opened =
            opened.inspect_err(|error| eprintln!("warning: scores will not be cached: {error:#}"));
        let (folder, lock) = opened.ok().unzip();
        Self::in_folder(folder, lock)
    }

    /// For a command that adds reports beside others, and removes none.
    pub(super) fn unlocked(data: &Data) -> Self {
        Self::in_folder(data.path(".cache/scores").ok(), None)
    }

    fn in_folder(folder: Option<PathBuf>, lock: Option<Lock>) -> Self {
        Self {
            folder,
            _lock: lock,
            ..Self::default()
        }
    }

    /// The stored report, or else the one that `score` gives. A failure of the tool is not stored.
    pub(super) fn report(&self, key: &str, score: impl FnOnce() -> Report) -> Result<Report> {
        if let Some(report) = self.get(key) {
            self.hits.fetch_add(1, Ordering::Relaxed);
            return Ok(report);
        }
        self.misses.fetch_add(1, Ordering::Relaxed);
        let report = panic::catch_unwind(AssertUnwindSafe(score));
        let report = report
            .map_err(|_| anyhow!("the engine crashed on it, which is a fault of the tool"))?;
        if !report.is_incomplete() {
            self.put(key, &report);
        }
        Ok(report)
    }

    /// What is stored under a key, which from now on counts as used.
    pub(super) fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let file = self.file(key)?;
        let mut used = self.used.lock().unwrap_or_else(PoisonError::into_inner);
        used.insert(file.clone());
        drop(used);
        file.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
        let text = fs::read_to_string(file).ok()?;
        let (checksum, json) = text.split_once('\n')?;
        let is_whole = checksum == digest([key, json].map(Some));
        is_whole.then(|| serde_json::from_str(json).ok())?
    }

    /// A file is a checksum on one line, and then the value as JSON.
    pub(super) fn put(&self, key: &str, value: &impl Serialize) {
        let write = |file: PathBuf| {
            let json = serde_json::to_string(value)?;
            write_atomically(&file, digest([key, &json].map(Some)) + "\n" + &json)
        };
        if let Some(Err(error)) = self.file(key).map(write) {
            eprintln!("warning: a result is not cached: {error:#}");
        }
    }

    fn file(&self, key: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(key))
    }

    /// Says what was saved. After all the boards, it removes the oldest reports that none used.
    pub(super) fn close(self, has_seen_all: bool) {
        eprintln!(
            "Specs: {} scored, {} unchanged",
            self.misses.into_inner(),
            self.hits.into_inner()
        );
        let used = self.used.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = self.folder.iter().filter(|_| has_seen_all);
        let stored = folder.flat_map(|it| it.read_dir()).flatten().flatten();
        let mut spare: Vec<_> = stored.filter(|file| !used.contains(&file.path())).collect();
        spare.sort_by_cached_key(|file| file.metadata().and_then(|m| m.modified()).ok());
        for file in spare.iter().rev().skip(SPARE_REPORTS) {
            fs::remove_file(file.path()).ok();
        }
    }
}

/// A hash of texts, in which neither their borders nor an absent one can be mistaken.
pub(super) fn digest<'a>(texts: impl IntoIterator<Item = Option<&'a str>>) -> String {
    let mut hasher = Sha256::new();
    for text in texts {
        hasher.update(
            text.map_or(u64::MAX, |text| text.len() as u64)
                .to_le_bytes(),
        );
        hasher.update(text.unwrap_or_default());
    }
    format!("{:x}", hasher.finalize())
}

#[cfg(test)]
mod tests {
    use board::Verdict;

    use super::*;

    fn report(verdict: Verdict) -> Report {
        let mut report = Report::default();
        report.runtime.outcome = verdict.into();
        report
    }

    #[test]
    fn a_crash_or_a_tool_error_is_tried_again_and_a_verdict_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::in_folder(Some(folder.path().to_owned()), None);
        let verdict = |given| {
            let report = cache.report("key", || report(given)).unwrap();
            report.runtime.outcome.verdict
        };
        let crashed = cache.report("key", || panic!("a crash of the engine"));
        assert!(crashed.is_err());
        assert_eq!(verdict(Verdict::ToolError), Verdict::ToolError);
        assert_eq!(verdict(Verdict::Fail), Verdict::Fail);
        assert_eq!(verdict(Verdict::Pass), Verdict::Fail);
        fs::write(folder.path().join("key"), "{\"format\"").unwrap();
        assert_eq!(verdict(Verdict::Pass), Verdict::Pass);
    }

    #[test]
    fn moving_text_between_files_changes_the_key() {
        assert_ne!(
            digest([Some("ab"), Some("")]),
            digest([Some("a"), Some("b")])
        );
        assert_ne!(digest([Some("a"), Some("")]), digest([Some("a"), None]));
    }
}
