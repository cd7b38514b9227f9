//! A file of the site, and the folder that it is written in.

use std::collections::BTreeMap;
use std::io;

use serde::Serialize;

use crate::shared::address;

/// A file of the site.
pub struct File {
    /// From the top of the site, with `/` between its parts.
    pub path: String,
    pub text: String,
}

impl File {
    pub(super) fn json(path: impl Into<String>, data: &impl Serialize) -> Self {
        let text = serde_json::to_string(data).expect("the site's data has only string keys");
        let path = path.into();
        Self { path, text }
    }

    /// What the playground needs to score a spec on a system: the files of its task, by path.
    pub fn task(system: &str, files: &BTreeMap<&str, &str>) -> Self {
        Self::json(address::task_data(system), files)
    }
}

/// The folder that the site is written in. It holds the evaluated cells' files already.
pub trait Folder {
    fn read(&self, path: &str) -> io::Result<String>;
    fn write(&self, file: File) -> io::Result<()>;
}
