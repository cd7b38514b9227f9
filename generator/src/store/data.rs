//! The two layers of the data folder, and its settings. The other files here add what it holds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::data_path::DataPath;
use super::files;
use super::repository::RepositoryUrl;

pub(super) const SETTINGS: &str = "settings.yaml";

/// `settings.yaml`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    #[serde(rename = "format")]
    _format: u32,
    pub(super) hide_builtin_entries: bool,
    /// The systems of the evaluated board, if not all.
    pub(super) systems: Option<Vec<String>>,
    /// Entries whose runs count as another's, each with that other's id.
    aliases: BTreeMap<String, String>,
    /// Entries that were given up. They are kept, but not ranked.
    abandoned: BTreeSet<String>,
    /// Where the site's readers get the tool and hand in runs.
    repository: Option<RepositoryUrl>,
}

/// Both layers of the data folder.
pub(crate) struct Data {
    pub(super) user: DataPath,
    pub(super) built_in: DataPath,
    pub(super) settings: Settings,
}

impl Data {
    pub(crate) fn open(root: &Path) -> Result<Self> {
        ensure!(
            !root.is_file(),
            "the data folder {} is a file",
            root.display()
        );
        let user = DataPath::top(Some(root));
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
            built_in: DataPath::top(None),
            settings: settings.unwrap_or_default(),
        })
    }

    /// Where to write something in the user's folder, given a path such as `systems/spin`.
    pub(crate) fn path(&self, relative: &str) -> Result<PathBuf> {
        self.user.join(relative).on_disk()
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

    pub(crate) fn repository(&self) -> Option<&RepositoryUrl> {
        self.settings.repository.as_ref()
    }

    pub(super) fn ids(&self, folder: &str, with_built_in: bool) -> Result<BTreeSet<String>> {
        let mut ids = self.user.join(folder).folders()?;
        if with_built_in {
            ids.extend(self.built_in.join(folder).folders()?);
        }
        Ok(ids)
    }

    pub(crate) fn own(&self, relative: &str) -> DataPath {
        self.user.join(relative)
    }

    pub(crate) fn built_in(&self, relative: &str) -> DataPath {
        self.built_in.join(relative)
    }

    /// The user's file or folder if there is one, and otherwise the built-in one.
    pub(crate) fn find(&self, relative: &str) -> DataPath {
        let own = self.user.join(relative);
        if own.exists() {
            own
        } else {
            self.built_in.join(relative)
        }
    }
}

pub(crate) fn check_entry_id(id: &str) -> Result<()> {
    let lower = id.to_ascii_lowercase();
    ensure!(
        lower != "reference" && !lower.starts_with("control-"),
        "the entry name `{id}` is kept for the tasks' own specs"
    );
    files::check_name("an entry", id)
}
