//! All that the original benchmark's files say of one board.

use board::{Board, BoardId, Weights};
use serde::Serialize;

use super::figures::{CellFigures, Cells};
use crate::scoring::Measured;

/// A board, with the figures that only its tables show.
#[derive(Serialize)]
pub(crate) struct Tables {
    pub(crate) board: Board,
    /// The time of the newest input. The clock is not read, so that a rebuild gives the same bytes.
    pub(crate) as_of: Option<String>,
    /// None for figures that this tool did not measure.
    pub(crate) measured: Option<Measured>,
    /// In the order of their ids.
    pub(crate) entries: Vec<EntryFigures>,
}

/// An entry's figures, and which files show them. All but the abandoned are in `detail.csv`.
#[derive(Serialize)]
pub(crate) struct EntryFigures {
    pub(crate) id: String,
    pub(crate) cells: Cells,
    pub(crate) abandoned: bool,
    /// Its part of `paper_summary.csv`, if it is there. Each part is in order of score.
    pub(crate) summary: Option<u8>,
    /// The same, for the two repaired summaries.
    pub(crate) repaired_summary: Option<u8>,
    /// Whether it is in the archive and in `detail_repaired.csv`.
    pub(crate) archived: bool,
}

impl Tables {
    /// The weights in the files about specs as written. The original benchmark has equal ones
    /// there. On our own boards a run has one overall score, in every file.
    pub(super) fn baseline_weights(&self) -> Weights {
        match self.board.id {
            BoardId::Published => Weights::EQUAL,
            _ => Weights::CANONICAL,
        }
    }

    /// The cells of some entries, as entry, system and figures.
    pub(super) fn cells(
        &self,
        of: impl Fn(&EntryFigures) -> bool,
    ) -> impl Iterator<Item = (&str, &str, &CellFigures)> {
        let entries = self.entries.iter().filter(move |entry| of(entry));
        entries.flat_map(|it| it.cells.iter().map(|(id, cell)| (&*it.id, &**id, cell)))
    }
}
