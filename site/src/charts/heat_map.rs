//! Every entry on every system, as a table. Each square holds its score and is a link to its cell.

use board::Row;
use leptos::prelude::*;

use super::canvas::shortened;
use super::figure::DownloadLink;
use super::rows::ChartRows;
use crate::shared::svg::escaped;
use crate::shared::widgets::Link;
use crate::shared::{address, text};

/// The classes of the colour scale, from the lowest score.
const HEAT: [&str; 5] = ["heat-0", "heat-1", "heat-2", "heat-3", "heat-4"];

const ABOUT: &str = "Overall score of each entry on each system";

/// An entry's result on one system.
struct Square {
    text: String,
    /// Its place in [`HEAT`], if it has a score.
    heat: Option<usize>,
    page: Option<String>,
}

#[component]
pub(crate) fn HeatMap<'a>(chart: ChartRows<'a>) -> AnyView {
    let headings = chart.ranking.systems.iter().map(|&system| {
        let system = &chart.board.systems[system];
        let page = chart.root.to(&address::system(&system.id));
        view! { <th scope="col" title=system.name.clone()><Link href=page text=&system.id /></th> }
    });
    let rows = chart.rows.iter().map(|row| view! { <Squares chart row /> });
    let view = &chart.ranking.view;
    let (label, formula) = (
        text::view_label(chart.board.id, view.variant, view.pick),
        text::formula(view.weights),
    );
    let (caption, svg) = (format!("{ABOUT}. {label}; {formula}."), drawing(chart));
    view! {
        <figure class="heat-map">
            <div class="scroll" role="group" tabindex="0" aria-label=ABOUT>
                <table>
                    <thead><tr><th scope="col">"Entry"</th>{headings.collect_view()}</tr></thead>
                    <tbody>{rows.collect_view()}</tbody>
                </table>
            </div>
            <figcaption>
                <span>"Each square opens its cell. "<DownloadLink title="Model by system" caption=&caption svg=&svg /></span>
                <span class="legend" aria-hidden="true">
                    "0"<i></i>"20"<i></i>"40"<i></i>"60"<i></i>"80"<i></i>"100"
                </span>
            </figcaption>
        </figure>
    }
    .into_any()
}

#[component]
fn Squares<'a>(chart: ChartRows<'a>, row: &'a Row) -> AnyView {
    let squares = squares(chart, row).map(|Square { text, heat, page }| {
        view! { <td class=heat.map(|heat| HEAT[heat])><a href=page>{text}</a></td> }
    });
    let name = chart.entry(row).name.clone();
    view! { <tr><th scope="row">{name}</th>{squares.collect_view()}</tr> }.into_any()
}

fn squares<'a>(chart: ChartRows<'a>, row: &'a Row) -> impl Iterator<Item = Square> {
    let (board, entry, view) = (chart.board, chart.entry(row), &chart.ranking.view);
    let scores = row.by_system(view.weights).zip(&chart.ranking.systems);
    scores.map(move |(score, &system)| {
        let cell = entry.cell(&board.systems[system].id);
        let page = cell.map(|cell| address::cell_as(board.id, &entry.id, cell, view.variant));
        Square {
            text: match cell.is_some_and(|cell| cell.is_incomplete()) {
                true => "incomplete".to_owned(),
                false => text::score(score),
            },
            heat: score.map(|score| ((score * 5.0 + 1e-9) as usize).min(4)),
            page: page.map(|page| chart.root.to(&page)),
        }
    })
}

/// The table as SVG. It is written out here because plotters is far wordier, and a page may hold
/// thousands of squares.
fn drawing(chart: ChartRows) -> String {
    const NAMES: usize = 240;
    const ROW: usize = 26;
    let systems = chart.ranking.systems.iter();
    let systems = Vec::from_iter(systems.map(|&system| &chart.board.systems[system].id));
    let longest = systems.iter().map(|id| id.len()).max().unwrap_or(0);
    let column = (longest * 7 + 6).max(70);
    let middle = |index: usize| NAMES + index * column + column / 2;
    let (width, height) = (NAMES + systems.len() * column, (chart.rows.len() + 1) * ROW);
    let mut svg = format!(
        "<svg viewBox='0 0 {width} {height}' font-family='sans-serif' font-size='12' text-anchor='middle'>"
    );
    for (index, id) in systems.iter().enumerate() {
        svg += &format!("<text x='{}' y='17'>{}</text>", middle(index), escaped(id));
    }
    for (row, top) in chart.rows.iter().zip((ROW..).step_by(ROW)) {
        let name = escaped(&shortened(&chart.entry(row).name, 36));
        svg += &format!(
            "<g transform='translate(0 {top})'><text x='4' y='17' text-anchor='start'>{name}</text>"
        );
        for (index, Square { text, heat, .. }) in squares(chart, row).enumerate() {
            let (left, x) = (NAMES + index * column, middle(index));
            let fill = heat.map_or("paper", |heat| HEAT[heat]);
            let ink = if heat > Some(2) { "paper" } else { "ink" };
            svg += &format!(
                "<path d='M{left} 0h{}v24H{left}' fill='var(--{fill})'/><text x='{x}' y='17' fill='var(--{ink})'>{text}</text>",
                column - 2
            );
        }
        svg += "</g>";
    }
    svg + "</svg>"
}
