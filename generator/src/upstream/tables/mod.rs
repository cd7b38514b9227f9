//! Writes a board in the original benchmark's formats: six tables, `data.json` and the archive.

mod archive;
mod content;
mod data_json;
mod details;
mod evaluated;
mod figures;
mod summaries;

use std::path::Path;

use anyhow::Result;
use board::Variant;

use crate::store::files::write_new;
pub(crate) use archive::{Archived, repair_files, report_files, tv_report, write_spec};
pub(crate) use content::{EntryFigures, Tables};
pub(crate) use data_json::schema;
pub(crate) use evaluated::best_figures;
pub(crate) use figures::{CellFigures, Cells, RepairedRow, canonical_overall};

impl Tables {
    /// Writes everything but the specs, into the board's folder.
    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        for (name, content) in [
            ("detail.csv", self.detail()?),
            ("detail_repaired.csv", self.detail_repaired()?),
            ("aggregate.csv", self.aggregate()?),
            ("aggregate_repaired.csv", self.aggregate_repaired()?),
            ("paper_summary.csv", self.summary(Variant::Original, 3)?),
            // Its means are those of `aggregate_repaired.csv`, rounded a second time.
            (
                "paper_summary_repaired.csv",
                self.summary(Variant::Repaired, 4)?,
            ),
            ("data.json", self.data_json()?.into_bytes()),
        ] {
            write_new(&folder.join(name), content)?;
        }
        self.write_archive(folder)
    }
}
