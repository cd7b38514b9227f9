//! Every entry on every system, as a table. Each square holds its score and is a link to its cell.

use board::Row;
use leptos::prelude::*;

use super::rows::ChartRows;
use crate::shared::widgets::Link;
use crate::shared::{address, text};

/// The classes of the colour scale, from the lowest score.
const HEAT: [&str; 5] = ["heat-0", "heat-1", "heat-2", "heat-3", "heat-4"];

#[component]
pub(crate) fn HeatMap<'a>(chart: ChartRows<'a>) -> AnyView {
    let headings = chart.ranking.systems.iter().map(|&system| {
        let system = &chart.board.systems[system];
        let page = chart.root.to(&address::system(&system.id));
        view! { <th scope="col" title=system.name.clone()><Link href=page text=&system.id /></th> }
    });
    let rows = chart.rows.iter().map(|row| view! { <Squares chart row /> });
    view! {
        <figure class="heat-map">
            <div class="scroll" role="group" tabindex="0" aria-label="Overall score of each entry on each system">
                <table>
                    <thead><tr><th scope="col">"Entry"</th>{headings.collect_view()}</tr></thead>
                    <tbody>{rows.collect_view()}</tbody>
                </table>
            </div>
            <figcaption>
                <span>"Each square opens its cell."</span>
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
    let (entry, view) = (chart.entry(row), &chart.ranking.view);
    let squares =
        row.by_system(view.weights)
            .zip(&chart.ranking.systems)
            .map(|(score, &system)| {
                let cell = entry.cell(&chart.board.systems[system].id);
                let page = cell.map(|cell| {
                    chart.root.to(&address::cell_as(
                        chart.board.id,
                        &entry.id,
                        cell,
                        view.variant,
                    ))
                });
                let class = score.map(|score| HEAT[((score * 5.0 + 1e-9) as usize).min(4)]);
                let text = match cell.is_some_and(|cell| cell.is_incomplete()) {
                    true => "incomplete".to_owned(),
                    false => text::score(score),
                };
                view! { <td class=class><a href=page>{text}</a></td> }
            });
    view! { <tr><th scope="row">{entry.name.clone()}</th>{squares.collect_view()}</tr> }.into_any()
}
