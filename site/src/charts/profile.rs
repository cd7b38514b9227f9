//! The phase profile: one line for each entry through its four phase scores.

use board::{PHASES, Row};
use leptos::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Axis, Canvas, Ink, PANEL, Point, draw, shortened};
use super::figure::Figure;
use super::rows::ChartRows;
use crate::shared::text;

/// More lines would hide each other, and a page for each entry would grow with the whole board.
const MOST_ROWS: usize = 30;

/// `chosen` are the one or two rows that stand out from the rest.
#[component]
pub(crate) fn PhaseProfile<'a>(chart: ChartRows<'a>, chosen: &'a [&'a Row]) -> AnyView {
    let (width, height) = PANEL;
    let shown = nearest(chart.rows, chosen);
    let scores = Axis::new(0.0..1.0, height - 44, 36);
    let phases = Axis::new(-0.3..3.35, 30, width);
    let points = |row: &Row| -> Vec<Point> {
        // An entry without a result has no line, which is not a line at 0.
        let by_phase = row.phases.counted().into_iter().zip(0..);
        by_phase
            .filter(|_| row.overall.is_some())
            .map(|(score, phase)| (phases.at(phase.into()), scores.at(score)))
            .collect()
    };
    let svg = draw(
        PANEL,
        "Mean score in each phase, one line for each entry",
        |canvas| {
            canvas.score_grid(30..width, &scores);
            for (name, phase) in PHASES.iter().zip(0..) {
                let x = phases.at(phase.into());
                canvas.text(
                    &format!("P{}", phase + 1),
                    (x, height - 28),
                    HPos::Center,
                    Ink::TEXT,
                );
                canvas.text(name, (x, height - 12), HPos::Center, Ink::MUTED);
            }
            for row in shown {
                canvas.line(points(row), Ink::FAINT, 1);
            }
            for (place, row) in chosen.iter().enumerate().rev() {
                let left = 4 + place as i32 * width / 2;
                series(canvas, points(row), place);
                series(canvas, vec![(left + 2, 10)], place);
                let name = shortened(
                    &chart.entry(row).name,
                    if chosen.len() > 1 { 26 } else { 50 },
                );
                canvas.text(&name, (left + 13, 10), HPos::Left, Ink::TEXT);
            }
        },
    );
    let others = shown.iter().filter(|row| !chosen.contains(row));
    let line = |row: &&Row| {
        let name = chart.entry(row).name.clone();
        [name]
            .into_iter()
            .chain(row.phases.0.map(text::score))
            .collect()
    };
    let rows = chosen.iter().chain(others).map(line).collect();
    let rest = match shown.len() < chart.rows.len() {
        true => "the entries nearest in rank",
        false => "the other entries",
    };
    let caption = format!("Mean score in each phase. The grey lines are {rest}.");
    let headings = &["Entry", "#P1", "#P2", "#P3", "#P4"];
    view! { <Figure title="Phase profile" caption svg headings rows /> }.into_any()
}

/// The rows around the first of the chosen.
fn nearest<'a>(rows: &'a [&'a Row], chosen: &[&Row]) -> &'a [&'a Row] {
    let place = rows.iter().position(|row| chosen.first() == Some(row));
    let end = (place.unwrap_or(0) + MOST_ROWS / 2)
        .max(MOST_ROWS)
        .min(rows.len());
    &rows[end.saturating_sub(MOST_ROWS)..end]
}

/// The first series has dots and the second rings, so that they differ in more than colour.
fn series(canvas: &Canvas, points: Vec<Point>, place: usize) {
    let ink = if place == 0 {
        Ink::ACCENT
    } else {
        Ink::CONTRAST
    };
    canvas.line(points.clone(), ink, 2);
    for point in points {
        if place == 0 {
            canvas.dot(point, ink);
        } else {
            canvas.ring(point, ink);
        }
    }
}
