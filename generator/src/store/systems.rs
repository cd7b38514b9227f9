//! The systems, each a folder of a task's files: `systems/<id>/`.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use super::{Data, SETTINGS};
use crate::store::files;

/// The kinds of file that a task is made of.
const TASK_EXTENSIONS: [&str; 7] = ["yaml", "md", "txt", "ndjson", "jsonl", "tla", "cfg"];

/// The systems that come first on a board, roughly from the smallest.
const SYSTEM_ORDER: [&str; 11] = [
    "spin",
    "mutex",
    "rwmutex",
    "dqueue",
    "ringbuffer",
    "locksvc",
    "curp",
    "raftkvs",
    "redisraft",
    "zookeeper",
    "etcd",
];

/// The key that orders the columns of a board: those of [`SYSTEM_ORDER`], then the others by id.
pub(crate) fn system_order(id: &str) -> (usize, String) {
    let place = SYSTEM_ORDER.iter().position(|known| *known == id);
    (place.unwrap_or(SYSTEM_ORDER.len()), id.to_owned())
}

impl Data {
    /// The ids of all systems, in order.
    pub(crate) fn system_ids(&self) -> Result<Vec<String>> {
        let ids = self.ids("systems", true)?;
        for id in &ids {
            files::check_name("a system", id)
                .with_context(|| self.user.join("systems").to_string())?;
        }
        Ok(ids.into_iter().collect())
    }

    /// The ids of the systems that the evaluated board has.
    pub(crate) fn board_systems(&self) -> Result<Vec<String>> {
        let mut ids = self.system_ids()?;
        if let Some(chosen) = &self.settings.systems {
            for id in chosen {
                self.check_system(id)
                    .with_context(|| self.user.join(SETTINGS).to_string())?;
            }
            ids.retain(|id| chosen.contains(id));
        }
        Ok(ids)
    }

    /// Whether the board shows a system's reference and controls. Those of a built-in system are
    /// built-in entries.
    pub(crate) fn shows_own_specs(&self, id: &str) -> bool {
        !self.settings.hide_builtin_entries || self.is_own_system(id)
    }

    pub(crate) fn is_own_system(&self, id: &str) -> bool {
        self.user.join("systems").join(id).exists()
    }

    /// Where a system's files are, for messages.
    pub(crate) fn system_origin(&self, id: &str) -> String {
        self.find(&format!("systems/{id}")).to_string()
    }

    /// The text of a system's files, by their paths in its folder.
    pub(crate) fn system_files(&self, id: &str) -> Result<BTreeMap<String, String>> {
        self.system_files_outside(id, None)
    }

    /// [`Self::system_files`], without those in one folder.
    pub(super) fn system_files_outside(
        &self,
        id: &str,
        skipped: Option<&str>,
    ) -> Result<BTreeMap<String, String>> {
        self.check_system(id)?;
        let top = self.find(&format!("systems/{id}"));
        let mut paths = Vec::from_iter(top.children()?);
        for folder in top
            .folders()?
            .iter()
            .filter(|folder| Some(folder.as_str()) != skipped)
        {
            let names = top.join(folder).children()?;
            paths.extend(names.iter().map(|name| format!("{folder}/{name}")));
        }
        let mut texts = BTreeMap::new();
        for path in paths {
            if path
                .rsplit_once('.')
                .is_some_and(|(_, end)| TASK_EXTENSIONS.contains(&end))
            {
                let text = top.join(&path).read(files::MAX_FILE_BYTES)?;
                texts.extend(text.map(|text| (path, text)));
            }
        }
        Ok(texts)
    }

    pub(crate) fn check_system(&self, id: &str) -> Result<()> {
        let known = self.system_ids()?;
        ensure!(
            known.iter().any(|system| system == id),
            "there is no task `{id}` (the tasks are {}){}",
            known.join(", "),
            files::suggestion(id, known.iter().map(String::as_str))
        );
        Ok(())
    }
}
