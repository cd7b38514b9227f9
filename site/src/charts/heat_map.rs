//! Every entry on every system. Each square holds its score and is a link to its cell, whose
//! title is the text alternative.

use board::Row;
use leptos::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, Ink, LETTER, draw, shortened};
use super::rows::ChartRows;
use crate::shared::{address, text};

const NAMES: i32 = 250;
const ROW: i32 = 32;
const WIDTH: i32 = 1180;
const NARROWEST: i32 = 72;

#[component]
pub(crate) fn HeatMap<'a>(chart: ChartRows<'a>) -> AnyView {
    let systems = chart.ranking.systems.len() as i32;
    let column = ((WIDTH - NAMES) / systems.max(1)).max(NARROWEST);
    let size = (
        NAMES + column * systems,
        ROW * (chart.rows.len() as i32 + 1),
    );
    let svg = draw(
        size,
        "Overall score of each entry on each system",
        |canvas| {
            for (&system, place) in chart.ranking.systems.iter().zip(0..) {
                let (system, left) = (&chart.board.systems[system], NAMES + column * place);
                let label = shortened(&system.id, (column / (LETTER + 1)) as usize);
                canvas.text(
                    &label,
                    (left + column / 2, ROW / 2),
                    HPos::Center,
                    Ink::MUTED,
                );
                let page = chart.root.to(&address::system(&system.id));
                canvas.link([(left, 0), (left + column, ROW)], &page, &system.name);
            }
            for (row, place) in chart.rows.iter().zip(1..) {
                draw_row(canvas, chart, row, column, ROW * place);
            }
        },
    );
    view! {
        <figure class="heat-map">
            <div class="scroll" inner_html=svg></div>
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

fn draw_row(canvas: &mut Canvas, chart: ChartRows, row: &Row, column: i32, top: i32) {
    let (entry, middle) = (chart.entry(row), top + ROW / 2);
    canvas.text(
        &shortened(&entry.name, 36),
        (0, middle),
        HPos::Left,
        Ink::TEXT,
    );
    let scores = row.by_system(chart.ranking.view.weights);
    for ((score, &system), place) in scores.zip(&chart.ranking.systems).zip(0..) {
        let (system, left) = (&chart.board.systems[system], NAMES + column * place);
        let corners = [(left + 1, top + 1), (left + column - 1, top + ROW - 1)];
        let (fill, ink) = score.map_or((Ink::PAPER, Ink::MUTED), Ink::heat);
        let figure = text::score(score);
        canvas.square(corners, fill);
        canvas.text(&figure, (left + column / 2, middle), HPos::Center, ink);
        if entry.cell(&system.id).is_some() {
            let page = address::cell(chart.board.id.as_str(), &entry.id, &system.id);
            let title = format!("{} on {}: {figure}", entry.name, system.name);
            canvas.link(corners, &chart.root.to(&page), &title);
        }
    }
}
