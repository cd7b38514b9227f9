//! The data folder: the user's, laid over the one that is built in. A system or an entry of the
//! user's replaces the built-in one of the same id, whole. Only the user's folder is written.

mod open_runs;
mod place;
mod published;
mod repairs;
mod submissions;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::exit::fault;
use crate::{files, progress};
use place::Place;
pub(crate) use submissions::{
    EntryFile, MAX_SPEC_BYTES, NewRun, RepairManifest, RunRecord, SpecFiles, StoredRun,
    check_entry_id,
};

const SETTINGS: &str = "settings.yaml";

/// The kinds of file that a task is made of.
const TASK_EXTENSIONS: [&str; 7] = ["yaml", "md", "txt", "ndjson", "jsonl", "tla", "cfg"];

/// The flag that names the data folder.
#[derive(clap::Args)]
pub(crate) struct DataArgs {
    /// Your systems, submissions and published tables, laid over the built-in ones [default: ./data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataArgs {
    /// For a command that reads. A folder that is named must exist, so that a typo is noticed.
    pub(crate) fn open(&self) -> Result<Data> {
        if let Some(path) = &self.data {
            ensure!(
                path.exists(),
                "the data folder {} does not exist",
                path.display()
            );
        }
        self.open_for_adding()
    }

    /// For a command that adds to the folder, which comes into being with the first write.
    pub(crate) fn open_for_adding(&self) -> Result<Data> {
        Data::open(self.data.as_deref().unwrap_or(Path::new("data")))
    }
}

/// `settings.yaml`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    #[serde(rename = "format")]
    _format: u32,
    hide_builtin_entries: bool,
    /// The systems of the evaluated board, if not all.
    systems: Option<Vec<String>>,
    /// Entries whose runs count as another's, each with that other's id.
    aliases: BTreeMap<String, String>,
    /// Entries that were given up. They are kept, but not ranked.
    abandoned: BTreeSet<String>,
}

/// Both layers of the data folder.
pub(crate) struct Data {
    user: Place,
    built_in: Place,
    settings: Settings,
}

/// Holds the user's folder against other commands, until it is dropped or the process ends.
pub(crate) struct Lock {
    _file: File,
}

impl Data {
    fn open(root: &Path) -> Result<Self> {
        ensure!(
            !root.is_file(),
            "the data folder {} is a file",
            root.display()
        );
        let user = Place::top(Some(root));
        let settings: Option<Settings> = user.join(SETTINGS).parse(files::from_yaml)?;
        let aliases = settings.iter().flat_map(|it| &it.aliases);
        for (alias, entry) in aliases.clone() {
            let context = || format!("{}, alias `{alias}`", user.join(SETTINGS));
            check_entry_id(entry).with_context(context)?;
            let is_alias = aliases.clone().any(|other| other.0 == entry);
            ensure!(!is_alias, "{}: `{entry}` is itself an alias", context());
        }
        Ok(Self {
            user,
            built_in: Place::top(None),
            settings: settings.unwrap_or_default(),
        })
    }

    /// Where to write something in the user's folder, given a path such as `systems/spin`.
    pub(crate) fn path(&self, relative: &str) -> Result<PathBuf> {
        self.user.join(relative).on_disk()
    }

    /// Waits until no other command is using the user's folder.
    pub(crate) fn lock(&self) -> Result<Lock> {
        self.lock_file(".cache/lock", &self.user.to_string())
    }

    fn lock_file(&self, relative: &str, what: &str) -> Result<Lock> {
        let (path, ignore) = (self.path(relative)?, self.path(".cache/.gitignore")?);
        if !ignore.exists() {
            files::write_atomically(&ignore, "*\n")?;
        }
        let context = || format!("cannot lock {}", path.display());
        let opened = fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| fs::OpenOptions::new().create(true).append(true).open(&path));
        let file = opened.map_err(fault).with_context(context)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            progress::note(&format!(
                "Waiting for another command to finish with {what}"
            ));
            file.lock().map_err(fault).with_context(context)?;
        }
        Ok(Lock { _file: file })
    }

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

    /// The row of the board that an entry's runs count for.
    pub(crate) fn row_of<'a>(&'a self, entry: &'a str) -> &'a str {
        self.settings
            .aliases
            .get(entry)
            .map_or(entry, String::as_str)
    }

    pub(crate) fn is_abandoned(&self, entry: &str) -> bool {
        self.settings.abandoned.contains(entry)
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
        self.check_system(id)?;
        let top = self.find(&format!("systems/{id}"));
        let mut paths = Vec::from_iter(top.children()?);
        for folder in top.folders()? {
            let names = top.join(&folder).children()?;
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

    fn ids(&self, folder: &str, with_built_in: bool) -> Result<BTreeSet<String>> {
        let mut ids = self.user.join(folder).folders()?;
        if with_built_in {
            ids.extend(self.built_in.join(folder).folders()?);
        }
        Ok(ids)
    }

    /// The user's file or folder if there is one, and otherwise the built-in one.
    fn find(&self, relative: &str) -> Place {
        let own = self.user.join(relative);
        if own.exists() {
            own
        } else {
            self.built_in.join(relative)
        }
    }
}
