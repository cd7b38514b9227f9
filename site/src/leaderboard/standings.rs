//! What the leaderboard derives from the query. A slider move redoes only the ranking; on a large
//! board the bootstrap waits until the slider rests.

use std::mem::discriminant;

use board::{Board, Entry, Group, RankRange, Ranking, Row, Uncertainty, View, Weights};
use gloo::timers::callback::Timeout;
use leptos::prelude::*;

use super::order::{Order, SortKey};
use crate::address::Root;
use crate::lens::Lens;
use crate::text::capitalised;
use crate::widgets::Choices;

/// Up to this many entries, the statistics fit in a frame and need not wait.
const FEW_ENTRIES: usize = 32;
const REST_MILLISECONDS: u32 = 200;

#[derive(Clone, Copy)]
pub(super) struct Standings {
    pub(super) lens: Lens,
    pub(super) root: Root,
    pub(super) organisation: Filter,
    pub(super) kind: Filter,
    pub(super) order: Memo<Order>,
    /// The ranking under the weights at which the sliders last rested.
    pub(super) settled: Memo<Ranking>,
    /// These two are indexed by entry.
    pub(super) uncertainty: Memo<Vec<Option<Uncertainty>>>,
    pub(super) extremes: Memo<Vec<Option<RankRange>>>,
    /// The rows that pass the filters, in the reader's order.
    pub(super) shown: Memo<Vec<Row>>,
}

impl Standings {
    pub(super) fn new(lens: Lens, root: Root) -> Self {
        let settled = ranking_under(lens, resting_weights(lens));
        let unweighted = ranking_under(lens, Signal::stored(Weights::CANONICAL));
        let mut standings = Self {
            lens,
            root,
            organisation: Filter::new(lens, "org", |entry| entry.organisation.as_deref()),
            kind: Filter::new(lens, "kind", |entry| Some(entry.kind.as_str())),
            order: Memo::new(move |_| lens.url.with(Order::of)),
            settled,
            uncertainty: Memo::new(move |_| settled.read().bootstrap()),
            extremes: Memo::new(move |_| unweighted.read().rank_extremes()),
            shown: Memo::new(|_| Vec::new()),
        };
        standings.shown = Memo::new(move |_| {
            let ranking = lens.ranking.read();
            standings
                .arrange(&lens.board(), &ranking)
                .into_iter()
                .cloned()
                .collect()
        });
        standings
    }

    /// Whether the ranges are still those of earlier weights.
    pub(super) fn is_pending(self) -> bool {
        self.settled.read().view.weights != self.lens.view.read().weights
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
        for filter in [self.organisation, self.kind] {
            let chosen = filter.chosen.read();
            rows.retain(|row| {
                chosen.is_empty() || (filter.of)(&board.entries[row.entry]) == Some(&chosen)
            });
        }
        rows
    }

    /// The entries that are shown in a group. All unranked ones are one group, whatever the reason.
    pub(super) fn order_of(self, group: &Group) -> Vec<usize> {
        let shown = self.shown.read();
        let rows = shown
            .iter()
            .filter(|row| discriminant(&row.group) == discriminant(group));
        rows.map(|row| row.entry).collect()
    }
}

fn ranking_under(lens: Lens, weights: Signal<Weights>) -> Memo<Ranking> {
    let view = Memo::new(move |_| View {
        weights: weights.get(),
        ..lens.view.get()
    });
    Memo::new(move |_| Ranking::new(&lens.board(), &view.read()))
}

fn resting_weights(lens: Lens) -> Signal<Weights> {
    let rested = RwSignal::new(Weights::CANONICAL);
    // Each run drops the timer of the one before, which cancels it.
    Effect::new(move |_: Option<Timeout>| {
        let weights = lens.view.read().weights;
        Timeout::new(REST_MILLISECONDS, move || rested.set(weights))
    });
    Signal::derive(move || {
        if lens.board().entries.len() <= FEW_ENTRIES {
            lens.view.read().weights
        } else {
            rested.get()
        }
    })
}

/// Shows only the entries with one value of an attribute. Their ranks stay as they are.
#[derive(Clone, Copy)]
pub(super) struct Filter {
    of: fn(&Entry) -> Option<&str>,
    pub(super) choices: Memo<Choices>,
    /// Empty for all.
    pub(super) chosen: Memo<String>,
}

impl Filter {
    fn new(lens: Lens, key: &str, of: fn(&Entry) -> Option<&str>) -> Self {
        let choices = Memo::new(move |_| {
            let board = lens.board();
            let values: std::collections::BTreeSet<&str> =
                board.entries.iter().filter_map(of).collect();
            let choices = values.into_iter().map(|value| {
                let name = if value.contains(char::is_uppercase) {
                    value.to_owned()
                } else {
                    capitalised(value)
                };
                (value.to_owned(), name)
            });
            [(String::new(), "All".to_owned())]
                .into_iter()
                .chain(choices)
                .collect::<Choices>()
        });
        let value = lens.url.key(key);
        let chosen = Memo::new(move |_| {
            let value = value.get();
            let is_known = choices.read().iter().any(|(known, _)| *known == value);
            if is_known { value } else { String::new() }
        });
        Self {
            of,
            choices,
            chosen,
        }
    }
}
