//! Orders the rows of a ranking by a column. A rank belongs to a score, so sorting never moves it.

use std::cmp::Ordering;

use crate::weights::TIE;
use crate::{Board, Ranking, Row};

/// A column of the leaderboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Column {
    #[default]
    Rank,
    Name,
    Organisation,
    Overall,
    /// A phase, by its index from 0.
    Phase(usize),
    /// A system, by its place in [`Ranking::systems`].
    System(usize),
    /// The tokens that a spec took to write.
    Tokens,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Number(i64),
    Text(String),
}

impl Ranking {
    /// The rows by a column. The groups stay apart, a missing value comes last in both directions,
    /// and ties keep the order of the ranking.
    pub fn sorted(&self, board: &Board, column: Column, descending: bool) -> Vec<&Row> {
        let keyed = |row| (row, self.key(board, row, column));
        let mut rows: Vec<(&Row, Option<Key>)> = self.rows.iter().map(keyed).collect();
        rows.sort_by(|(a, x), (b, y)| {
            let by_key = match (x, y) {
                (Some(x), Some(y)) if descending => y.cmp(x),
                (Some(x), Some(y)) => x.cmp(y),
                _ => x.is_none().cmp(&y.is_none()),
            };
            Ordering::then(a.group.order().cmp(&b.group.order()), by_key)
        });
        rows.into_iter().map(|(row, _)| row).collect()
    }

    fn key(&self, board: &Board, row: &Row, column: Column) -> Option<Key> {
        let entry = &board.entries[row.entry];
        let score = |score: f64| Key::Number((score / TIE).round() as i64);
        let text = |text: &String| Key::Text(text.to_ascii_lowercase());
        match column {
            Column::Rank => row.rank.map(|rank| Key::Number(rank.into())),
            Column::Name => Some(text(&entry.name)),
            Column::Organisation => entry.organisation.as_ref().map(text),
            Column::Overall => row.overall.map(score),
            Column::Phase(phase) => row.phases.0.get(phase)?.map(score),
            Column::System(system) => row.by_system(self.view.weights).nth(system)?.map(score),
            Column::Tokens => row.tokens.map(|tokens| Key::Number(tokens.output as i64)),
        }
    }
}
