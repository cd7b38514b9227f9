//! Score against tokens: whether a longer answer buys a better spec.

use leptos::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Axis, Canvas, Ink, LETTER, PANEL, Point, draw, shortened};
use super::figure::Figure;
use super::rows::ChartRows;
use crate::shared::text::{self, grouped};

const TITLE: &str = "Score against tokens";

#[component]
pub(crate) fn TokenChart<'a>(chart: ChartRows<'a>) -> AnyView {
    let points = chart.rows.iter();
    let points =
        points.filter_map(|row| Some((&*chart.entry(row).name, row.tokens?.output, row.overall?)));
    let points: Vec<_> = points.collect();
    if points.is_empty() {
        let caption =
            view! { <b>{TITLE}</b><span>"No entry in this view recorded its tokens."</span> };
        return view! { <figure class="chart"><figcaption>{caption}</figcaption></figure> }
            .into_any();
    }
    let line = |&(name, tokens, score): &(&str, u64, f64)| {
        vec![name.to_owned(), grouped(tokens), text::score(score)]
    };
    let rows = points.iter().map(line).collect();
    let caption = "Overall score and the mean length of a reply, where that was recorded.";
    let headings = &["Entry", "#Tokens", "#Overall"];
    view! { <Figure title=TITLE caption svg=plot(&points) headings rows /> }.into_any()
}

fn plot(points: &[(&str, u64, f64)]) -> String {
    let (width, height) = PANEL;
    let most = points.iter().map(|point| point.1).fold(10, u64::max);
    let tokens = Axis::new(0.0..most as f64 * 1.12, 30, width - 8);
    let scores = Axis::new(0.0..1.0, height - 44, 36);
    draw(
        PANEL,
        "Overall score of each entry against its output tokens",
        |canvas| {
            canvas.score_grid(30..width, &scores);
            for (count, x) in tokens.ticks() {
                canvas.text(
                    &grouped(count as u64),
                    (x, height - 28),
                    HPos::Center,
                    Ink::MUTED,
                );
            }
            canvas.text(
                "Output tokens for one spec",
                (width / 2 + 15, height - 12),
                HPos::Center,
                Ink::MUTED,
            );
            let place =
                |&(_, count, score): &(&str, u64, f64)| (tokens.at(count as f64), scores.at(score));
            let dots: Vec<Point> = points.iter().map(place).collect();
            let mut taken: Vec<_> = dots
                .iter()
                .map(|&(x, y)| [(x - 4, y - 4), (x + 4, y + 4)])
                .collect();
            for (&dot, (name, ..)) in dots.iter().zip(points) {
                canvas.dot(dot, Ink::ACCENT);
                label(canvas, &shortened(name, 20), dot, &mut taken);
            }
        },
    )
}

/// Writes a name at the first free place around its dot. In a crowd it is left to the table.
fn label(canvas: &Canvas, name: &str, (x, y): Point, taken: &mut Vec<[Point; 2]>) {
    let width = name.chars().count() as i32 * LETTER;
    let (before, centred) = (-8 - width, -width / 2);
    let offsets = [
        (8, 0),
        (before, 0),
        (centred, -12),
        (centred, 12),
        (6, -9),
        (6, 9),
        (-4, -12),
        (-4, 12),
    ];
    let free = offsets.into_iter().find_map(|(dx, dy)| {
        let [from, to] = [(x + dx, y + dy - 6), (x + dx + width, y + dy + 6)];
        let overlaps =
            |[a, b]: &[Point; 2]| from.0 < b.0 && a.0 < to.0 && from.1 < b.1 && a.1 < to.1;
        (from.0 >= 30 && to.0 <= PANEL.0 && !taken.iter().any(overlaps)).then_some((dx, [from, to]))
    });
    let Some((dx, [from, to])) = free else { return };
    let (anchor, x) = match dx {
        _ if dx == before => (HPos::Right, to.0),
        _ if dx == centred => (HPos::Center, x),
        _ => (HPos::Left, from.0),
    };
    canvas.text(name, (x, from.1 + 6), anchor, Ink::TEXT);
    taken.push([from, to]);
}
