//! The file that the original benchmark writes of a ranking under other weights.

use anyhow::Result;
use board::{Board, Group, Ranking, Row};

use crate::store::files::csv::{csv_text, fields, round};

/// It has one list of ranks, so the entries that are ranked apart are listed with none.
pub(crate) fn csv(board: &Board, ranking: &Ranking) -> Result<Vec<u8>> {
    let line = |row: &Row| {
        let rank = row.rank.filter(|_| row.group == Group::Ranked);
        let mut line = fields![rank.map(u64::from), board.entries[row.entry].id];
        let scores = row.overall.into_iter().chain(row.phases.counted());
        let numbers = scores.chain(ranking.view.weights.shares());
        line.extend(numbers.flat_map(|number| fields![round(number, 4)]));
        line
    };
    let ranked = ranking.rows.iter().filter(|row| row.rank.is_some());
    let header = "rank,model,overall,p1_mean,p2_mean,p3_mean,p4_mean,w1,w2,w3,w4";
    csv_text(header, ranked.map(line))
}
