//! The column that the table is sorted by, and its name in the query.

use board::{Column, RankRange, Ranking, Row};

use crate::shared::query::Query;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SortKey {
    Column(Column),
    Range,
    Extremes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Order {
    pub(super) key: SortKey,
    pub(super) descending: bool,
}

impl Order {
    pub(super) fn of(query: &Query) -> Self {
        let mut order = Self::named(query.get("sort"));
        match query.get("order") {
            "asc" => order.descending = false,
            "desc" => order.descending = true,
            _ => {}
        }
        order
    }

    /// A column in the direction that a first click gives: the best first.
    pub(super) fn named(name: &str) -> Self {
        let column = SortKey::Column;
        let (key, descending) = match name {
            "name" => (column(Column::Name), false),
            "org" => (column(Column::Organisation), false),
            "overall" => (column(Column::Overall), true),
            "range" => (SortKey::Range, false),
            "extremes" => (SortKey::Extremes, false),
            "p1" => (column(Column::Phase(0)), true),
            "p2" => (column(Column::Phase(1)), true),
            "p3" => (column(Column::Phase(2)), true),
            "p4" => (column(Column::Phase(3)), true),
            "tokens" => (column(Column::Tokens), false),
            _ => (column(Column::Rank), false),
        };
        Self { key, descending }
    }

    /// The query after a click on a column's heading.
    pub(super) fn after_click(self, name: &'static str) -> [(&'static str, &'static str); 2] {
        let direction = match Self::named(name) {
            first if first != self => "",
            first if first.descending => "asc",
            _ => "desc",
        };
        [
            ("sort", if name == "rank" { "" } else { name }),
            ("order", direction),
        ]
    }

    /// The rows by a range of ranks. As in every column, a missing one is last in both directions.
    pub(super) fn by_range<'a>(
        self,
        ranking: &'a Ranking,
        range: &dyn Fn(usize) -> Option<RankRange>,
    ) -> Vec<&'a Row> {
        let sign = if self.descending { -1 } else { 1 };
        let mut rows: Vec<&Row> = ranking.rows.iter().collect();
        rows.sort_by_key(|row| match range(row.entry) {
            Some(RankRange { best, worst }) => (sign * i64::from(best), sign * i64::from(worst)),
            None => (i64::MAX, 0),
        });
        rows
    }
}
