//! The systems, each a folder of a task's files: `systems/<id>/`.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use task::fork::{self, FORK_FILE, RECORDED_FOLDERS};

use super::data::SETTINGS;
use super::{Data, DataPath};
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
/// A fork stands where its system does.
pub(crate) fn system_order(id: &str) -> (usize, String) {
    let system = fork::split_id(id).map_or(id, |(system, _)| system);
    let place = SYSTEM_ORDER.iter().position(|known| *known == system);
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

    /// The ids of all systems, and then those of all forks.
    pub(crate) fn task_ids(&self) -> Result<Vec<String>> {
        Ok([self.system_ids()?, self.fork_ids()?].concat())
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

    /// The ids of the tasks that the board of forks has: the forks that the settings name, or if
    /// they name none, those of the evaluated board's systems.
    pub(crate) fn board_forks(&self) -> Result<Vec<String>> {
        let systems = self.board_systems()?;
        let mut named = self.fork_ids()?;
        named.retain(|id| self.settings.systems.iter().flatten().any(|it| it == id));
        if named.is_empty() {
            return self.forks_of(&systems);
        }
        Ok(named)
    }

    pub(crate) fn forks_of(&self, systems: &[String]) -> Result<Vec<String>> {
        let mut ids = self.fork_ids()?;
        ids.retain(|id| systems.iter().any(|it| self.forked_system(id) == Some(it)));
        Ok(ids)
    }

    /// Whether the board shows a system's reference and controls. Those of a built-in system are
    /// built-in entries.
    pub(crate) fn shows_own_specs(&self, id: &str) -> bool {
        !self.settings.hide_builtin_entries || self.is_own_system(id)
    }

    /// Whether any of a task's files are the user's.
    pub(crate) fn is_own_system(&self, id: &str) -> bool {
        match self.forked_system(id) {
            Some(system) => self.user.join("forks").join(id).exists() || self.is_own_system(system),
            None => self.user.join("systems").join(id).exists(),
        }
    }

    /// Where a system's or a fork's own files are, for messages.
    pub(crate) fn system_origin(&self, id: &str) -> String {
        self.task_folder(id).to_string()
    }

    fn task_folder(&self, id: &str) -> DataPath {
        let kind = self.forked_system(id).map_or("systems", |_| "forks");
        self.find(&format!("{kind}/{id}"))
    }

    /// The text of a task's files, by their paths in its folder. A fork's are laid over its system's.
    pub(crate) fn system_files(&self, id: &str) -> Result<BTreeMap<String, String>> {
        self.system_files_outside(id, &[])
    }

    /// [`Self::system_files`], without those in some folders.
    pub(super) fn system_files_outside(
        &self,
        id: &str,
        skipped: &[&str],
    ) -> Result<BTreeMap<String, String>> {
        self.check_system(id)?;
        let mut own = Self::files_in(&self.task_folder(id), skipped)?;
        let Some(system) = self.forked_system(id) else {
            return Ok(own);
        };
        let origin = self.system_origin(id);
        ensure!(
            own.contains_key(FORK_FILE),
            "{origin}: a fork needs {FORK_FILE}"
        );
        let is_inherited = |path: &&String| path.ends_with(".yaml") && !fork::is_own_file(path);
        if let Some(other) = own.keys().find(is_inherited) {
            bail!("{origin}/{other}: a fork takes this file from its system");
        }
        own.retain(|path, _| fork::is_own_file(path));
        let inherited = self.system_files_outside(system, &RECORDED_FOLDERS);
        own.extend(inherited.context(origin)?);
        Ok(own)
    }

    fn files_in(top: &DataPath, skipped: &[&str]) -> Result<BTreeMap<String, String>> {
        let mut paths = Vec::from_iter(top.children()?);
        for folder in top
            .folders()?
            .iter()
            .filter(|it| !skipped.contains(&&***it))
        {
            let names = top.join(folder).children()?;
            paths.extend(names.iter().map(|name| format!("{folder}/{name}")));
        }
        let mut texts = BTreeMap::new();
        for path in paths {
            let extension = path.rsplit_once('.').map_or("", |(_, end)| end);
            if TASK_EXTENSIONS.contains(&extension) {
                let text = top.join(&path).read(files::MAX_FILE_BYTES)?;
                texts.extend(text.map(|text| (path, text)));
            }
        }
        Ok(texts)
    }

    /// Fails unless this is the id of a system or of a fork.
    pub(crate) fn check_system(&self, id: &str) -> Result<()> {
        let known = self.task_ids()?;
        if known.iter().any(|known| known == id) {
            return Ok(());
        }
        let suggestion = files::suggestion(id, known.iter().map(String::as_str));
        let (systems, forked) = (self.system_ids()?, fork::split_id(id).map(|it| it.0));
        let Some(system) = systems.iter().find(|it| forked == Some(it)) else {
            let systems = systems.join(", ");
            bail!("there is no task `{id}` (the tasks are {systems}){suggestion}");
        };
        let own = self.forks_of(std::slice::from_ref(system))?.join(", ");
        bail!(
            "there is no fork `{id}`: {} does not exist ({system} has {}){suggestion}",
            self.user.join("forks").join(id),
            if own.is_empty() { "none" } else { &own }
        )
    }
}
