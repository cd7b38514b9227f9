//! A place in the built-in data or in the user's, read in the same way. Nothing that is reached
//! through it lies outside the data folder.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::store::files;

/// The files of the built-in data folder, by their paths in it.
static BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/data.rs"));

/// The most names that one folder may hold.
const MAX_CHILDREN: usize = 10_000;

/// A file or a folder, which need not exist.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    /// The user's data folder, or none for the built-in one.
    root: Option<PathBuf>,
    /// The path from there, with `/` between its parts.
    path: String,
}

impl Place {
    pub(super) fn top(root: Option<&Path>) -> Self {
        Self {
            root: root.map(Path::to_owned),
            path: String::new(),
        }
    }

    pub(super) fn join(&self, name: &str) -> Self {
        let path = format!("{}/{name}", self.path)
            .trim_start_matches('/')
            .to_owned();
        Self {
            root: self.root.clone(),
            path,
        }
    }

    pub(super) fn exists(&self) -> bool {
        match &self.root {
            Some(root) => root.join(&self.path).symlink_metadata().is_ok(),
            None => self.built_in().is_some() || self.is_folder(),
        }
    }

    pub(super) fn is_folder(&self) -> bool {
        match &self.root {
            Some(root) => root.join(&self.path).is_dir(),
            None => self.built_in_children().next().is_some(),
        }
    }

    /// The names in a folder, in order, without the hidden ones.
    pub(super) fn children(&self) -> Result<BTreeSet<String>> {
        if self.root.is_none() || !self.exists() {
            return Ok(self.built_in_children().map(str::to_owned).collect());
        }
        let context = || format!("cannot list {self}");
        let mut names = BTreeSet::new();
        for child in self.on_disk()?.read_dir().with_context(context)? {
            let name = child.with_context(context)?.file_name();
            names.insert(name.to_string_lossy().into_owned());
            ensure!(
                names.len() <= MAX_CHILDREN,
                "{self} holds more than {MAX_CHILDREN} names"
            );
        }
        names.retain(|name| !name.starts_with('.'));
        Ok(names)
    }

    /// [`Self::children`], without the files.
    pub(super) fn folders(&self) -> Result<BTreeSet<String>> {
        let mut names = self.children()?;
        names.retain(|name| self.join(name).is_folder());
        Ok(names)
    }

    /// A file's text, or none if there is no such file.
    pub(super) fn read(&self, limit: u64) -> Result<Option<String>> {
        if self.root.is_none() || !self.exists() {
            return self.built_in().map(files::decode).transpose();
        }
        let path = self.on_disk()?;
        ensure!(path.is_file(), "{self} is not a regular file");
        files::read_limited(&path, limit).map(Some)
    }

    /// [`Self::read`], then `parse`, whose errors gain the file's name.
    pub(crate) fn parse<T>(&self, parse: fn(&str) -> Result<T>) -> Result<Option<T>> {
        let text = self.read(files::MAX_FILE_BYTES)?;
        let parsed = text.as_deref().map(parse).transpose();
        parsed.with_context(|| self.to_string())
    }

    /// The path to read or write, once it is certain that no link on the way leads outside.
    pub(super) fn on_disk(&self) -> Result<PathBuf> {
        let root = self
            .root
            .as_ref()
            .context("the built-in data cannot be changed")?;
        let path = root.join(&self.path);
        let mut below_root = path.ancestors().take_while(|part| part != root);
        if let Some(existing) = below_root.find(|part| part.symlink_metadata().is_ok()) {
            let top = root.canonicalize()?;
            let is_inside = existing
                .canonicalize()
                .is_ok_and(|real| real.starts_with(top));
            ensure!(
                is_inside,
                "{self} goes through a link that leaves the data folder"
            );
        }
        Ok(path)
    }

    fn built_in(&self) -> Option<&'static [u8]> {
        let mut files = BUILT_IN.iter().filter(|_| self.root.is_none());
        files
            .find(|(path, _)| *path == self.path)
            .map(|(_, bytes)| *bytes)
    }

    fn built_in_children(&self) -> impl Iterator<Item = &'static str> {
        let files = BUILT_IN.iter().filter(|_| self.root.is_none());
        files.filter_map(|(path, _)| {
            path.strip_prefix(&self.path)?
                .strip_prefix('/')?
                .split('/')
                .next()
        })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.root {
            Some(root) => write!(f, "{}", root.join(&self.path).display()),
            None => write!(f, "{} (built in)", self.path),
        }
    }
}
