//! What stands in for the site in a binary that was built without the feature `pages`.

use std::path::Path;

use anyhow::Result;
use board::Board;

use crate::evaluation::{Evaluation, Evidence};
use crate::output::Staging;

pub(crate) struct Site;

impl Site {
    pub(crate) fn begin(_: &Staging, _bundle: Option<&Path>) -> Result<Self> {
        eprintln!("note: this binary lacks the feature `pages`, so it writes no site");
        Ok(Self)
    }

    pub(crate) fn add_cell(&self, _: &Evidence) -> Result<()> {
        Ok(())
    }

    pub(crate) fn finish(
        self,
        _published: Board,
        _: Evaluation,
        _base_path: Option<&str>,
    ) -> Result<()> {
        Ok(())
    }
}
