//! Two entries side by side: the paired interval of their difference, and where they part.

mod comparison;

use board::{Board, Group, Ranking, Row, View};
use leptos::prelude::*;

use self::comparison::{Comparison, ComparisonView};
use crate::charts::ChartRows;
use crate::controls::{Selection, SystemPanel, ViewSwitches, WeightPanel};
use crate::shared::address::Root;
use crate::shared::query::{Query, Url};
use crate::shared::widgets::{Choices, Picker, Unknown};

#[component]
pub(crate) fn Compare(boards: Vec<Board>) -> AnyView {
    let selection = Selection::new(boards, Url::new(Query::default()));
    let url = selection.url;
    // The choices keep the canonical order, so that reweighting does not change who is compared.
    let choices = Memo::new(move |_| {
        let board = selection.board();
        let ranking = Ranking::new(&board, &View::of(board.id));
        let entries = ranking.rows.iter().map(|row| &board.entries[row.entry]);
        entries
            .map(|entry| (entry.id.clone(), entry.name.clone()))
            .collect::<Choices>()
    });
    // A side that the query leaves open takes the first entry that the other side does not have.
    let chosen = move |key, other: Memo<String>| {
        let asked = url.key(key);
        Memo::new(move |_| {
            let mut ids = choices.get().into_iter().map(|(id, _)| id);
            let asked = Some(asked.get()).filter(|id| !id.is_empty());
            asked
                .or_else(|| ids.find(|id| *id != *other.read()))
                .unwrap_or_default()
        })
    };
    let a = chosen("a", url.key("b"));
    let b = chosen("b", a);
    let results = move || {
        let (board, ranking) = (&selection.board(), &selection.ranking.read());
        view! { <Results board ranking ids=[a.get(), b.get()] /> }.into_any()
    };
    view! {
        <div class="with-side">
            <div>
                <header class="table-head"><h2 id="view-label">{move || selection.label()}</h2><ViewSwitches selection /></header>
                <div class="pair needs-js">
                    <Picker url label="A" key="a" choices chosen=a keeps=("b", b) />
                    <Picker url label="B" key="b" choices chosen=b keeps=("a", a) />
                </div>
                {results}
            </div>
            <div class="side needs-js"><WeightPanel selection /><SystemPanel selection /></div>
        </div>
    }
    .into_any()
}

/// The comparison of the entries with these ids, or why there is none.
#[component]
fn Results<'a>(board: &'a Board, ranking: &'a Ranking, ids: [String; 2]) -> AnyView {
    let row = |id: &String| {
        ranking
            .rows
            .iter()
            .find(|row| board.entries[row.entry].id == *id)
    };
    let pair = match (ids.each_ref().map(row), ids) {
        (_, ids) if ids.contains(&String::new()) => {
            return view! { <p class="notice">"This board has too few entries to compare."</p> }
                .into_any();
        }
        ([None, _], [key, _]) | ([_, None], [_, key]) => {
            return view! { <Unknown noun="entry on this board" key /> }.into_any();
        }
        (_, [a, b]) if a == b => {
            return view! { <p class="notice">"A and B are the same entry. Choose another for one of them."</p> }.into_any();
        }
        ([Some(a), Some(b)], _) => [a, b],
    };
    let rows: Vec<&Row> = ranking
        .rows
        .iter()
        .filter(|row| row.group == Group::Ranked)
        .collect();
    let chart = ChartRows {
        root: Root::default(),
        board,
        ranking,
        rows: &rows,
    };
    let comparison = Comparison { chart, rows: pair };
    view! { <ComparisonView comparison /> }.into_any()
}
