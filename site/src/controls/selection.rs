//! The board and the view of it that the query asks for, shared by the leaderboard and Compare.
//! Whatever is absent or malformed falls back to its default.

use std::sync::Arc;

use board::{Board, BoardId, Pick, Ranking, Variant, View, Weights};
use leptos::prelude::*;

use crate::shared::query::{Query, Url};
use crate::shared::text;
use crate::shared::widgets::Switch;

#[derive(Clone, Copy)]
pub(crate) struct Selection {
    pub(crate) url: Url,
    boards: StoredValue<Vec<Arc<Board>>>,
    pub(crate) id: Memo<BoardId>,
    pub(crate) view: Memo<View>,
    pub(crate) ranking: Memo<Ranking>,
}

impl Selection {
    pub(crate) fn new(boards: Vec<Board>, url: Url) -> Self {
        let boards = StoredValue::new(boards.into_iter().map(Arc::new).collect::<Vec<_>>());
        let id = Memo::new(move |_| url.with(board_of));
        let view = Memo::new(move |_| url.with(|query| view_of(query, board_of(query))));
        let ranking = Memo::new(move |_| Ranking::new(&find(boards, id.get()), &view.read()));
        Self {
            url,
            boards,
            id,
            view,
            ranking,
        }
    }

    pub(crate) fn board(self) -> Arc<Board> {
        find(self.boards, self.id.get())
    }

    pub(crate) fn evaluated(self) -> Arc<Board> {
        find(self.boards, BoardId::Evaluated)
    }

    pub(crate) fn forks(self) -> Arc<Board> {
        find(self.boards, BoardId::Forks)
    }

    /// Says in words which scores are shown.
    pub(crate) fn label(self) -> String {
        let view = self.view.read();
        text::view_label(self.id.get(), view.variant, view.pick)
    }
}

/// The switches for the board, the specs and the runs.
#[component]
pub(crate) fn ViewSwitches(selection: Selection) -> impl IntoView {
    let url = selection.url;
    let runs = move || {
        let has_runs = selection.id.get() != BoardId::Published;
        has_runs.then(|| view! { <Switch url label="Runs" key="runs" choices=&["best", "mean"] /> })
    };
    let default = Signal::derive(move || {
        usize::from(selection.id.get().default_variant() == Variant::Original)
    });
    let clears: &[&str] = &["org", "kind", "a", "b"];
    view! {
        <div class="toolbar needs-js">
            <Switch url label="Board" key="board" choices=&["published", "evaluated", "forks"] clears />
            <Switch url label="Specs" key="specs" choices=&["repaired", "original"] default />
            {runs}
        </div>
    }
}

fn find(boards: StoredValue<Vec<Arc<Board>>>, id: BoardId) -> Arc<Board> {
    let boards = boards.read_value();
    let board = boards.iter().find(|board| board.id == id);
    board.cloned().unwrap_or_default()
}

fn board_of(query: &Query) -> BoardId {
    match query.get("board") {
        "evaluated" => BoardId::Evaluated,
        "forks" => BoardId::Forks,
        _ => BoardId::Published,
    }
}

pub(crate) fn view_of(query: &Query, board: BoardId) -> View {
    let systems = query.get("systems").split(',').filter(|id| !id.is_empty());
    View {
        weights: weights_of(query.get("weights")),
        variant: match query.get("specs") {
            "original" => Variant::Original,
            "repaired" => Variant::Repaired,
            _ => board.default_variant(),
        },
        pick: match (board, query.get("runs")) {
            (BoardId::Evaluated | BoardId::Forks, "mean") => Pick::Mean,
            _ => Pick::Best,
        },
        systems: systems.map(String::from).collect(),
    }
}

/// The weights that the query names, or else the canonical ones.
pub(super) fn weights_of(value: &str) -> Weights {
    let weights = decimals(value).and_then(|parts| Weights::new(parts).ok());
    weights.unwrap_or_default()
}

pub(super) fn decimals(value: &str) -> Option<[f64; 4]> {
    let parts: Option<Vec<f64>> = value.split(',').map(decimal).collect();
    parts?.try_into().ok()
}

/// Digits with an optional point. The standard parser would add 13 KB to the leaderboard.
fn decimal(text: &str) -> Option<f64> {
    let text = text.trim();
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits: u128 = [whole, fraction].concat().parse().ok()?;
    Some(digits as f64 / 10_f64.powi(fraction.len() as i32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_malformed_query_gives_the_default_view() {
        for weights in [
            "-1,1,1,1",
            "0,0,0,0",
            "1,2",
            "NaN,1,1,1",
            "inf,1,1,1",
            "a,b,c,d",
        ] {
            let query = Query::parse(&format!(
                "board=x&specs=&runs=mean&systems=,&weights={weights}"
            ));
            assert_eq!(
                view_of(&query, board_of(&query)),
                View::default(),
                "{weights}"
            );
            assert_eq!(board_of(&query), BoardId::Published);
        }
    }
}
