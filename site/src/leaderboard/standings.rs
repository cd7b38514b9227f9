//! What the leaderboard derives from the query. A slider move redoes only the ranking; on a large
//! board the bootstrap waits until the slider rests.

use std::collections::BTreeSet;

use board::{Board, BoardId, Entry, Group, RankRange, Ranking, Row, Uncertainty, View, Weights};
use gloo::timers::callback::Timeout;
use leptos::prelude::*;

use super::order::{Order, SortKey};
use crate::controls::Selection;
use crate::shared::address::Root;
use crate::shared::filter::Filter;
use crate::shared::text::capitalised;

/// Up to this many entries, the statistics fit in a frame and need not wait.
const FEW_ENTRIES: usize = 32;
const REST_MILLISECONDS: u32 = 200;

/// A board, and an index into its entries.
pub(super) type RowKey = (BoardId, usize);

#[derive(Clone, Copy)]
pub(super) struct Standings {
    pub(super) selection: Selection,
    pub(super) root: Root,
    pub(super) organisation: Filter,
    pub(super) kind: Filter,
    pub(super) order: Memo<Order>,
    /// The ranking under the weights at which the sliders last rested.
    pub(super) settled: Memo<Ranking>,
    /// These two are indexed by entry.
    pub(super) uncertainty: Memo<Vec<Option<Uncertainty>>>,
    pub(super) extremes: Memo<Vec<Option<RankRange>>>,
}

impl Standings {
    pub(super) fn new(selection: Selection, root: Root) -> Self {
        let settled = ranking_under(selection, resting_weights(selection));
        let unweighted = ranking_under(selection, Signal::stored(Weights::CANONICAL));
        Self {
            selection,
            root,
            organisation: filter_by(selection, "org", |entry| entry.organisation.as_deref()),
            kind: filter_by(selection, "kind", |entry| Some(entry.kind.as_str())),
            order: Memo::new(move |_| selection.url.with(Order::of)),
            settled,
            uncertainty: Memo::new(move |_| settled.read().bootstrap()),
            extremes: Memo::new(move |_| unweighted.read().rank_extremes()),
        }
    }

    /// Whether the ranges are still those of earlier weights.
    pub(super) fn is_pending(self) -> bool {
        self.settled.read().view.weights != self.selection.view.read().weights
    }

    /// The rows of a ranking that pass the filters, in the reader's order.
    pub(super) fn arrange<'a>(self, board: &Board, ranking: &'a Ranking) -> Vec<&'a Row> {
        let order = self.order.get();
        let mut rows = match order.key {
            SortKey::Column(column) => ranking.sorted(board, column, order.descending),
            SortKey::Range => {
                let ranges = self.uncertainty.read();
                order.by_range(ranking, &|entry| Some(ranges[entry]?.ranks))
            }
            SortKey::Extremes => {
                let ranges = self.extremes.read();
                order.by_range(ranking, &|entry| ranges[entry])
            }
        };
        rows.retain(|row| {
            let entry = &board.entries[row.entry];
            let organisation = entry.organisation.as_deref().unwrap_or_default();
            self.organisation.admits(organisation) && self.kind.admits(entry.kind.as_str())
        });
        rows
    }

    /// The rows of each table: the ranked, the bound, the unconfined and the unranked.
    pub(super) fn tables(self) -> [Memo<Vec<RowKey>>; 4] {
        let all = Memo::new(move |_| {
            let (board, ranking) = (self.selection.board(), self.selection.ranking.read());
            let mut tables: [Vec<RowKey>; 4] = Default::default();
            let [ranked, bound, unconfined, unranked] = &mut tables;
            for row in self.arrange(&board, &ranking) {
                let key = (board.id, row.entry);
                match row.group {
                    Group::Ranked => ranked.push(key),
                    Group::Bound => bound.push(key),
                    Group::Unconfined => unconfined.push(key),
                    Group::Unranked(_) => unranked.push(key),
                }
            }
            tables
        });
        [0, 1, 2, 3].map(|table| Memo::new(move |_| all.read()[table].clone()))
    }
}

fn ranking_under(selection: Selection, weights: Signal<Weights>) -> Memo<Ranking> {
    let view = Memo::new(move |_| View {
        weights: weights.get(),
        ..selection.view.get()
    });
    Memo::new(move |_| Ranking::new(&selection.board(), &view.read()))
}

fn resting_weights(selection: Selection) -> Signal<Weights> {
    let rested = RwSignal::new(Weights::CANONICAL);
    // Each run drops the timer of the one before, which cancels it.
    Effect::new(move |_: Option<Timeout>| {
        let weights = selection.view.read().weights;
        Timeout::new(REST_MILLISECONDS, move || rested.set(weights))
    });
    Signal::derive(move || {
        if selection.board().entries.len() <= FEW_ENTRIES {
            selection.view.read().weights
        } else {
            rested.get()
        }
    })
}

/// Offers each value that an entry of the board has. Filtering leaves the ranks as they are.
fn filter_by(
    selection: Selection,
    key: &'static str,
    value_of: fn(&Entry) -> Option<&str>,
) -> Filter {
    Filter::new(selection.url, key, move || {
        let board = selection.board();
        let values: BTreeSet<&str> = board.entries.iter().filter_map(value_of).collect();
        let choice = |value: &str| {
            let name = if value.contains(char::is_uppercase) {
                value.to_owned()
            } else {
                capitalised(value)
            };
            (value.to_owned(), name)
        };
        values.into_iter().map(choice).collect()
    })
}
