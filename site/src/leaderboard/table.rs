//! The table of one group of entries. Rows are keyed by entry, so re-ranking moves them and
//! rewrites only the figures that changed.

use board::{Board, BoardId, Group, PHASES, Pick, Ranking, Row};
use leptos::prelude::*;

use super::order::Order;
use super::standings::Standings;
use crate::widgets::percent;
use crate::{address, text};

/// The id of an entry's row.
pub(super) fn row_id(entry: usize) -> String {
    format!("row-{entry}")
}

pub(super) fn group_table(standings: Standings, group: Group) -> AnyView {
    let (class, label) = match group {
        Group::Ranked => ("standings ranked", "Ranked entries"),
        Group::Bound => ("standings bound", "Entries ranked through a binding"),
        Group::Unranked(_) => ("standings unranked", "Entries that are not ranked"),
    };
    let entries = Memo::new(move |_| {
        let board = standings.lens.id.get();
        standings
            .order_of(&group)
            .into_iter()
            .map(|entry| (board, entry))
            .collect::<Vec<_>>()
    });
    view! {
        <div class="scroll" role="group" tabindex="0" aria-label=label>
            <table class=class>
                {headings(standings)}
                <tbody>
                    <For each=move || entries.get() key=|key| *key children=move |key| row(standings, key) />
                </tbody>
            </table>
        </div>
        <p class="notice" hidden=move || !entries.read().is_empty()>"No entry is ranked in this view."</p>
    }
    .into_any()
}

fn headings(standings: Standings) -> AnyView {
    let heading = |class, buttons: &[_]| heading(standings, class, buttons.to_vec());
    let phases = [("p1", "P1"), ("p2", "P2"), ("p3", "P3"), ("p4", "P4")]
        .into_iter()
        .zip(PHASES);
    let phases =
        phases.map(|((name, label), phase)| heading("figure part", &[(name, label, phase)]));
    let cells = [
        heading("rank", &[("rank", "Rank", "")]),
        heading(
            "entry",
            &[("name", "Model", ""), ("org", "", "Organisation")],
        ),
        heading("overall", &[("overall", "Overall", "with 95% interval")]),
        heading("figure range", &[("range", "Rank", "range")]),
        heading("figure range", &[("extremes", "Any", "weights")]),
    ];
    let tokens = heading("figure tokens", &[("tokens", "Tokens", "output")]);
    let cells: Vec<AnyView> = cells.into_iter().chain(phases).chain([tokens]).collect();
    view! { <thead><tr>{cells}</tr></thead> }.into_any()
}

/// A sort button's name in the query, its label and its second line.
type SortButton = (&'static str, &'static str, &'static str);

fn heading(standings: Standings, class: &'static str, buttons: Vec<SortButton>) -> AnyView {
    let order = standings.order;
    let direction = move |name: &str| {
        let Order { key, descending } = order.get();
        (key == Order::named(name).key).then_some(if descending {
            "descending"
        } else {
            "ascending"
        })
    };
    let views = buttons.iter().map(|&(name, label, detail)| {
        let sort = move |_| {
            standings
                .lens
                .url
                .push(&order.get_untracked().after_click(name))
        };
        view! {
            <button type="button" value=name data-sort=move || direction(name) on:click=sort>
                <span>{label}</span>" "<small>{detail}</small>
            </button>
        }
    });
    let views = views.collect_view();
    let sorted = move || buttons.iter().find_map(|button| direction(button.0));
    view! { <th scope="col" class=class aria-sort=sorted>{views}</th> }.into_any()
}

fn row(standings: Standings, (id, index): (BoardId, usize)) -> AnyView {
    let (lens, board) = (standings.lens, untrack(|| standings.lens.board()));
    let entry = &board.entries[index];
    let standing = Memo::new(move |_| {
        let ranking = lens.ranking.read();
        ranking
            .row(index)
            .map_or((None, 0, None), |row| (row.rank, row.change, row.overall))
    });
    let uncertainty = Memo::new(move |_| *standings.uncertainty.read().get(index)?);
    let extremes = move || *standings.extremes.read().get(index)?;
    let details = Memo::new(move |_| {
        let ranking = standings.settled.read();
        ranking
            .row(index)
            .map(|row| (row.phases, row.tokens))
            .unwrap_or_default()
    });
    let detail_line = move || {
        let ranking = standings.settled.read();
        Some(detail_line(&lens.board(), &ranking, ranking.row(index)?))
    };
    let page = standings.root.to(&address::model(id.as_str(), &entry.id));
    view! {
        <tr id=row_id(index) data-entry=entry.id.clone()>
            <td class="rank">{move || rank_view(standing.get().0, standing.get().1)}</td>
            <th scope="row" class="entry">
                <a href=page title=entry.name.clone()>{entry.name.clone()}</a>
                <small>{detail_line}</small>
            </th>
            {overall_cell(Signal::derive(move || standing.get().2), uncertainty)}
            <td class="figure range resampled">{move || range(uncertainty.get().map(|found| found.ranks))}</td>
            <td class="figure range">{move || range(extremes())}</td>
            {move || details.get().0.0.map(|score| view! { <td class="figure part">{text::score(score)}</td> })}
            <td class="figure tokens">{move || details.get().1.map_or(text::DASH.to_owned(), |tokens| text::grouped(tokens.output))}</td>
        </tr>
    }
    .into_any()
}

fn rank_view(rank: Option<u32>, change: i32) -> impl IntoView {
    let class = if change > 0 {
        "change up"
    } else {
        "change down"
    };
    let moved = (change != 0).then(|| {
        let word = if change > 0 { "up " } else { "down " };
        view! { <span class=class><span class="unseen">{word}</span>{change.abs()}</span> }
    });
    view! { <b>{rank.map_or(text::DASH.to_owned(), |rank| rank.to_string())}</b>{moved} }
}

fn overall_cell(
    overall: Signal<Option<f64>>,
    uncertainty: Memo<Option<board::Uncertainty>>,
) -> AnyView {
    let interval = move || {
        let board::Interval { low, high } = uncertainty.get()?.overall;
        Some(
            view! { <line class="resampled" x1=percent(low) x2=percent(high) y1="50%" y2="50%" /> },
        )
    };
    let in_words = move || {
        let board::Interval { low, high } = uncertainty.get()?.overall;
        Some(format!(
            "95% interval {} to {}",
            text::score(low),
            text::score(high)
        ))
    };
    view! {
        <td class="overall" title=in_words>
            <b>{move || text::score(overall.get())}</b>
            <svg class="bar" aria-hidden="true">
                <rect class="fill" height="100%" width=move || percent(overall.get().unwrap_or(0.0)) />
                {interval}
            </svg>
        </td>
    }
    .into_any()
}

fn range(range: Option<board::RankRange>) -> String {
    range.map_or(text::DASH.to_owned(), |range| {
        text::ranks(range.best, range.worst)
    })
}

/// The line under a name: why it has no rank, or who made it and how many runs it had.
fn detail_line(board: &Board, ranking: &Ranking, row: &Row) -> String {
    let entry = &board.entries[row.entry];
    if let Group::Unranked(reason) = &row.group {
        return text::capitalised(reason);
    }
    let mut parts = Vec::from_iter(entry.organisation.clone());
    if entry.kind != board::Kind::Model {
        parts.push(entry.kind.as_str().to_owned());
    }
    let runs = entry.cells.iter().map(|cell| cell.runs.len()).max();
    if let Some(runs) = runs.filter(|runs| *runs > 1) {
        let pick = if ranking.view.pick == Pick::Best {
            "best"
        } else {
            "mean"
        };
        parts.push(format!("{pick} of up to {runs}"));
    }
    parts.join(" · ")
}
