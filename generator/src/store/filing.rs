//! Adds runs to the user's folder, each whole or not at all.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use task::Submission;

use super::entries::check_kind;
use super::{Data, EntryFile, MAX_SPEC_BYTES, RunRecord, StoredRun};
use crate::store::files;
use crate::terminal::exit::fault;

/// A run to file.
pub(crate) struct NewRun<'a> {
    pub(crate) entry: &'a str,
    /// It becomes `entry.yaml` if the entry is new.
    pub(crate) about: EntryFile,
    pub(crate) system: &'a str,
    /// The module name that the task expects, which names the spec and the cfg.
    pub(crate) module: &'a str,
    pub(crate) record: RunRecord,
    pub(crate) files: Submission,
    pub(crate) reply: Option<&'a str>,
    /// The prompt, with a placeholder where the source stood.
    pub(crate) prompt: Option<&'a str>,
}

impl Data {
    /// Files a run under the next free number, and returns its folder.
    pub(crate) fn file_run(&self, run: NewRun) -> Result<PathBuf> {
        run.check()?;
        self.open_entry(run.entry, &run.about)?;
        let _lock = self.lock_cell(run.entry, run.system)?;
        let others = [("reply.md", run.reply), ("prompt.md", run.prompt)].into_iter();
        let others = others.filter_map(|(name, text)| Some((name.to_owned(), text?)));
        let texts = run.files.named_files(run.module).chain(others);
        let added = self.add_run((run.entry, run.system), run.record, texts)?;
        added.folder()
    }

    /// Adds a run to an open entry's cell, whose lock the caller holds. The named texts go
    /// into a folder, which is then moved into place in one step.
    pub(crate) fn add_run<'a>(
        &self,
        (entry, system): (&str, &str),
        record: RunRecord,
        texts: impl IntoIterator<Item = (String, &'a str)>,
    ) -> Result<StoredRun> {
        let cell = format!("submissions/{entry}/{system}");
        let draft = self.path(&format!("{cell}/.adding"))?;
        // Whatever is here was left by a command that died.
        fs::remove_dir_all(&draft).ok();
        files::write_atomically(&draft.join("run.json"), files::to_json(&record.filed())?)?;
        for (name, text) in texts {
            files::write_atomically(&draft.join(name), text)?;
        }
        let last = self.runs(entry, system)?.pop().map_or(0, |it| it.number);
        let target = self.path(&format!("{cell}/run_{}", u64::from(last) + 1))?;
        let renamed = fs::rename(&draft, &target).map_err(fault);
        renamed.with_context(|| format!("cannot write {}", target.display()))?;
        let added = self.runs(entry, system)?.pop();
        added.with_context(|| format!("{} has gone", target.display()))
    }
}

impl NewRun<'_> {
    fn check(&self) -> Result<()> {
        check_kind(self.about.kind)?;
        files::check_name("a system", self.system)?;
        files::check_name("a module", self.module)?;
        ensure!(
            !self.files.modules.contains_key(self.module),
            "the spec is stored as {0}.tla, so the module `{0}` that it needs must have another name",
            self.module
        );
        let names = Vec::from_iter(self.files.named_files(self.module).map(|(name, _)| name));
        for name in &names {
            files::check_case("a file of the run", name, &names)?;
        }
        let mut texts = self.files.named_files(self.module);
        ensure!(
            texts.all(|(_, text)| text.len() as u64 <= MAX_SPEC_BYTES),
            "a spec, cfg or binding may not be larger than {} MB",
            MAX_SPEC_BYTES >> 20
        );
        Ok(())
    }
}
