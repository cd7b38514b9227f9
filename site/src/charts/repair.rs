//! Original against repaired: how much of each score is owed to mending the spec.

use board::{Ranking, Variant, View};
use leptos::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Axis, Ink, PANEL, draw, shortened};
use super::{Scene, figure};
use crate::text;

/// More rows than this do not fit the panel. The table has them all.
const MOST_ROWS: usize = 18;
const NAMES: i32 = 134;

pub(crate) fn repair_chart(scene: Scene) -> AnyView {
    let [original, repaired] = [Variant::Original, Variant::Repaired].map(|variant| {
        let view = View {
            variant,
            ..scene.ranking.view.clone()
        };
        Ranking::new(scene.board, &view)
    });
    let pairs = scene.rows.iter().filter_map(|row| {
        let overall = |ranking: &Ranking| ranking.row(row.entry)?.overall;
        Some((
            &*scene.entry(row).name,
            overall(&original)?,
            overall(&repaired)?,
        ))
    });
    let pairs: Vec<_> = pairs.collect();
    let svg = plot(&pairs[..pairs.len().min(MOST_ROWS)]);
    let mut caption =
        "Overall score as written, and with P3 and P4 measured after repair.".to_owned();
    if pairs.len() > MOST_ROWS {
        caption += &format!(" The first {MOST_ROWS} entries are drawn.");
    }
    let line = |&(name, from, to): &(&str, f64, f64)| {
        vec![name.to_owned(), text::score(from), text::score(to)]
    };
    let rows = pairs.iter().map(line).collect();
    figure(
        "Original against repaired",
        caption,
        svg,
        (&["Entry", "#Original", "#Repaired"], rows),
    )
}

fn plot(pairs: &[(&str, f64, f64)]) -> String {
    let (width, height) = PANEL;
    let scores = Axis::new(0.0..1.0, NAMES, width - 12);
    let places = Axis::new(-0.5..pairs.len().max(1) as f64 - 0.5, 36, height - 44);
    draw(
        PANEL,
        "Overall score of each entry before and after repair",
        |canvas| {
            canvas.ring((6, 10), Ink::MUTED);
            canvas.text("Original", (17, 10), HPos::Left, Ink::TEXT);
            canvas.dot((86, 10), Ink::ACCENT);
            canvas.text("Repaired", (97, 10), HPos::Left, Ink::TEXT);
            for (score, x) in scores.ticks() {
                canvas.line(vec![(x, 36), (x, height - 44)], Ink::RULE, 1);
                canvas.text(
                    &format!("{:.0}", score * 100.0),
                    (x, height - 28),
                    HPos::Center,
                    Ink::MUTED,
                );
            }
            canvas.text(
                "Overall score",
                (scores.at(0.5), height - 12),
                HPos::Center,
                Ink::MUTED,
            );
            for (&(name, from, to), place) in pairs.iter().zip(0..) {
                let y = places.at(place.into());
                let (from, to) = ((scores.at(from), y), (scores.at(to), y));
                canvas.text(&shortened(name, 21), (0, y), HPos::Left, Ink::TEXT);
                canvas.line(vec![from, to], Ink::FAINT, 3);
                canvas.ring(from, Ink::MUTED);
                canvas.dot(to, Ink::ACCENT);
            }
        },
    )
}
