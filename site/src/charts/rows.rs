//! What a chart is drawn from.

use board::{Board, Entry, Ranking, Row, RunStatistics};

use crate::shared::address::Root;

/// The rows that a chart shows, in their order.
#[derive(Clone, Copy)]
pub(crate) struct ChartRows<'a> {
    pub(crate) root: Root,
    pub(crate) board: &'a Board,
    pub(crate) ranking: &'a Ranking,
    pub(crate) rows: &'a [&'a Row],
}

impl<'a> ChartRows<'a> {
    pub(crate) fn statistics(self, row: &Row) -> RunStatistics {
        self.ranking.statistics(self.board, row)
    }

    pub(super) fn entry(self, row: &Row) -> &'a Entry {
        &self.board.entries[row.entry]
    }
}
