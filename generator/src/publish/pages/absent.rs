//! What stands in for the site in a binary that was built without the feature `pages`.

use std::path::Path;

use anyhow::Result;
use board::Board;
use serde::Serialize;

use crate::scoring::{CellEvidence, Evaluation};

#[derive(Serialize)]
pub(crate) struct Site;

impl Site {
    pub(crate) fn new(_bundle: Option<&Path>, _repository: Option<&str>) -> Result<Self> {
        Ok(Self)
    }

    pub(crate) fn note_what_is_missing(&self) {
        eprintln!("note: this binary lacks the feature `pages`, so it writes no site");
    }

    pub(crate) fn cell_files(&self, _: &CellEvidence) -> impl Iterator<Item = (String, String)> {
        std::iter::empty()
    }

    pub(crate) fn list_cell(&self, _: &CellEvidence) {}

    pub(crate) fn write_rest(
        &self,
        _: &Path,
        _published: &Board,
        _: &[Evaluation],
        _base_path: Option<&str>,
    ) -> Result<()> {
        Ok(())
    }
}
