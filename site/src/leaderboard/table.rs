//! The table of one group of entries. Rows are keyed by entry, so re-ranking moves them and
//! rewrites only the figures that changed.

use board::{Board, Group, Interval, Kind, Pick, RankRange, Ranking, Row, Scores, Uncertainty};
use leptos::prelude::*;

use super::headings::Headings;
use super::standings::{RowKey, Standings};
use crate::shared::widgets::percent;
use crate::shared::{address, text};

/// With more rows than this, the style sheet skips those that are out of sight.
const MANY_ROWS: usize = 40;

/// The id of an entry's row.
pub(super) fn row_id(entry: usize) -> String {
    format!("row-{entry}")
}

/// `group` is the table's class, and `label` names it to screen readers.
#[component]
pub(super) fn GroupTable(
    standings: Standings,
    rows: Memo<Vec<RowKey>>,
    group: &'static str,
    label: &'static str,
) -> impl IntoView {
    let class = format!("standings {group}");
    let is_long = move || rows.read().len() > MANY_ROWS;
    view! {
        <div class="scroll" role="group" tabindex="0" aria-label=label>
            <table class=class class:long=is_long>
                <Headings standings />
                <tbody>
                    <For each=move || rows.get() key=|key| *key children=move |key| view! { <EntryRow standings row_key=key /> } />
                </tbody>
            </table>
        </div>
    }
}

/// What a slider move changes at once. The rest of a row waits until the slider rests.
#[derive(Clone, Copy, Default, PartialEq)]
struct Place {
    rank: Option<u32>,
    change: i32,
    overall: Option<f64>,
}

#[component]
fn EntryRow(standings: Standings, row_key: RowKey) -> impl IntoView {
    let (id, index) = row_key;
    let (selection, board) = (standings.selection, untrack(|| standings.selection.board()));
    let entry = &board.entries[index];
    let place = Memo::new(move |_| {
        let place = |row: &Row| Place {
            rank: row.rank,
            change: row.change,
            overall: row.overall,
        };
        selection
            .ranking
            .read()
            .row(index)
            .map(place)
            .unwrap_or_default()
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
    let phases = move || {
        let (Scores(scores), _) = details.get();
        scores.map(|score| view! { <td class="figure part">{text::score(score)}</td> })
    };
    let tokens = move || match details.get() {
        (_, Some(tokens)) => text::grouped(tokens.output),
        (_, None) => text::DASH.to_owned(),
    };
    let detail_line = move || {
        let ranking = standings.settled.read();
        Some(detail_line(
            &selection.board(),
            &ranking,
            ranking.row(index)?,
        ))
    };
    let rank = move || {
        let place = place.get();
        view! { <Rank place /> }
    };
    let overall = Signal::derive(move || place.get().overall);
    let page = standings.root.to(&address::model(id.as_str(), &entry.id));
    view! {
        <tr id=row_id(index) data-entry=entry.id.clone()>
            <td class="rank">{rank}</td>
            <th scope="row" class="entry">
                <a href=page title=entry.name.clone()>{entry.name.clone()}</a>
                <small>{detail_line}</small>
            </th>
            <OverallCell overall uncertainty />
            <td class="figure range resampled">{move || range(uncertainty.get().map(|found| found.ranks))}</td>
            <td class="figure range">{move || range(extremes())}</td>
            {phases}
            <td class="figure tokens">{tokens}</td>
        </tr>
    }
}

#[component]
fn Rank(place: Place) -> impl IntoView {
    let Place { rank, change, .. } = place;
    let moved = (change != 0).then(|| {
        let (class, word) = if change > 0 {
            ("change up", "up ")
        } else {
            ("change down", "down ")
        };
        view! { <span class=class><span class="unseen">{word}</span>{change.abs()}</span> }
    });
    view! { <b>{rank.map_or(text::DASH.to_owned(), |rank| rank.to_string())}</b>{moved} }
}

#[component]
fn OverallCell(
    overall: Signal<Option<f64>>,
    uncertainty: Memo<Option<Uncertainty>>,
) -> impl IntoView {
    let interval = move || {
        let Interval { low, high } = uncertainty.get()?.overall;
        Some(
            view! { <line class="resampled" x1=percent(low) x2=percent(high) y1="50%" y2="50%" /> },
        )
    };
    let in_words = move || {
        let Interval { low, high } = uncertainty.get()?.overall;
        let [low, high] = [low, high].map(text::score);
        Some(format!("95% interval {low} to {high}"))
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
}

fn range(range: Option<RankRange>) -> String {
    range.map_or(text::DASH.to_owned(), text::ranks)
}

/// The line under a name: why it has no rank, or who made it and how many runs it had.
fn detail_line(board: &Board, ranking: &Ranking, row: &Row) -> String {
    let entry = &board.entries[row.entry];
    if let Group::Unranked(reason) = &row.group {
        return text::capitalised(reason);
    }
    let mut parts = Vec::from_iter(entry.organisation.clone());
    if entry.kind != Kind::Model {
        parts.push(entry.kind.as_str().to_owned());
    }
    parts.extend((row.read).map(|share| format!("{}% read", text::score(share))));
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
