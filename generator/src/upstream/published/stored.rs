//! Where the published figures are kept. The user's replace the built-in ones, whole.

use std::path::PathBuf;

use anyhow::Result;

use super::PublishedBoard;
use crate::store::files;
use crate::store::{Data, DataPath};

const FILE: &str = "published/figures.json";

impl Data {
    /// The figures that the published board shows.
    pub(crate) fn published(&self) -> Result<PublishedBoard> {
        read(&self.find(FILE))
    }

    pub(crate) fn built_in_published(&self) -> Result<PublishedBoard> {
        read(&self.built_in(FILE))
    }

    /// What the user has imported so far.
    pub(crate) fn own_published(&self) -> Result<PublishedBoard> {
        read(&self.own(FILE))
    }

    /// Replaces the user's figures, and says where they are.
    pub(crate) fn store_published(&self, published: &PublishedBoard) -> Result<PathBuf> {
        let path = self.path(FILE)?;
        files::write_atomically(&path, published.to_json()?)?;
        Ok(path)
    }
}

fn read(file: &DataPath) -> Result<PublishedBoard> {
    Ok(file.parse(PublishedBoard::parse)?.unwrap_or_default())
}
