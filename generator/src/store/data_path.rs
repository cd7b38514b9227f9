//! A place in the built-in data or in the user's, read in the same way. Nothing that is reached
//! through it lies outside the data folder.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};

use crate::store::files;

/// The folders of the built-in data. Named one by one, they leave out a checkout's own cache.
static BUILT_IN: [(&str, Dir); 4] = [
    ("forks", include_dir!("$CARGO_MANIFEST_DIR/../data/forks")),
    (
        "published",
        include_dir!("$CARGO_MANIFEST_DIR/../data/published"),
    ),
    (
        "submissions",
        include_dir!("$CARGO_MANIFEST_DIR/../data/submissions"),
    ),
    (
        "systems",
        include_dir!("$CARGO_MANIFEST_DIR/../data/systems"),
    ),
];

/// The most names that one folder may hold.
const MAX_CHILDREN: usize = 10_000;

/// A file or a folder, which need not exist.
#[derive(Clone, Debug)]
pub(crate) struct DataPath {
    /// The user's data folder, or none for the built-in one.
    root: Option<PathBuf>,
    /// The path from there, with `/` between its parts.
    path: String,
}

impl DataPath {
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
        let text = files::read_limited(&path, limit)?;
        if let Some(line) = conflict_line(&text) {
            bail!("{self}:{line}: Git's conflict markers are still in it; finish the merge");
        }
        Ok(Some(text))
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

    /// The embedded folder that this lies in, and its path from there.
    fn embedded(&self) -> Option<(&'static Dir<'static>, &str)> {
        let (top, rest) = self.path.split_once('/').unwrap_or((&self.path, ""));
        let (_, folder) = BUILT_IN
            .iter()
            .find(|it| it.0 == top && self.root.is_none())?;
        Some((folder, rest))
    }

    fn built_in(&self) -> Option<&'static [u8]> {
        let (top, path) = self.embedded()?;
        Some(top.get_file(path)?.contents())
    }

    fn built_in_children(&self) -> impl Iterator<Item = &'static str> {
        let folder = self.embedded().and_then(|(top, path)| match path {
            "" => Some(top),
            _ => top.get_dir(path),
        });
        let children = folder.into_iter().flat_map(Dir::entries);
        let names = children.filter_map(|child| child.path().file_name()?.to_str());
        names.filter(|name| !name.starts_with('.'))
    }
}

/// The line on which the first of Git's conflicts starts. Models write edits in the same markers,
/// under the word SEARCH, and that is their own doing.
fn conflict_line(text: &str) -> Option<usize> {
    let mut lines = text.lines().map(str::trim_end);
    let start = lines.position(|line| line.starts_with("<<<<<<< ") && line != "<<<<<<< SEARCH")?;
    let is_whole =
        lines.any(|line| line == "=======") && lines.any(|line| line.starts_with(">>>>>>> "));
    is_whole.then_some(start + 1)
}

impl fmt::Display for DataPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.root {
            // Some messages are published, and should not depend on the system that built the site.
            Some(root) => {
                let path = root.join(&self.path).display().to_string();
                f.write_str(&path.replace(MAIN_SEPARATOR, "/"))
            }
            None => write!(f, "{} (built in)", self.path),
        }
    }
}
