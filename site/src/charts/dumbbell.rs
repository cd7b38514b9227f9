//! Two scores for each name, joined by a line: what a change did to each.

use leptos::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Axis, Ink, LETTER, PANEL, draw, shortened};
use super::figure::Figure;
use crate::shared::text;

/// More rows than this do not fit the panel. The table has them all.
const MOST_ROWS: usize = 18;
const NAMES: i32 = 134;

/// A name, with its score before and after.
pub(crate) type Pair<'a> = (&'a str, f64, f64);

/// `headings` say what the names are, and what the two scores are.
#[component]
pub(crate) fn Dumbbell<'a>(
    title: &'static str,
    caption: &'a str,
    headings: [&'a str; 3],
    pairs: &'a [Pair<'a>],
) -> AnyView {
    let [names, before, after] = headings;
    let svg = plot(
        caption,
        [before, after],
        &pairs[..pairs.len().min(MOST_ROWS)],
    );
    let mut caption = caption.to_owned();
    if pairs.len() > MOST_ROWS {
        caption += &format!(" The first {MOST_ROWS} are drawn.");
    }
    let line = |&(name, from, to): &Pair| vec![name.to_owned(), text::score(from), text::score(to)];
    let headings = [names, &format!("#{before}"), &format!("#{after}")];
    let rows = pairs.iter().map(line).collect();
    view! { <Figure title caption svg headings=&headings rows /> }.into_any()
}

fn plot(label: &str, [before, after]: [&str; 2], pairs: &[Pair]) -> String {
    let (width, height) = PANEL;
    let scores = Axis::new(0.0..1.0, NAMES, width - 12);
    let places = Axis::new(-0.5..pairs.len().max(1) as f64 - 0.5, 36, height - 44);
    draw(PANEL, label, |canvas| {
        let second = 38 + before.len() as i32 * LETTER;
        canvas.ring((6, 10), Ink::MUTED);
        canvas.text(before, (17, 10), HPos::Left, Ink::TEXT);
        canvas.dot((second, 10), Ink::ACCENT);
        canvas.text(after, (second + 11, 10), HPos::Left, Ink::TEXT);
        for (score, x) in scores.ticks() {
            let figure = format!("{:.0}", score * 100.0);
            canvas.line(vec![(x, 36), (x, height - 44)], Ink::RULE, 1);
            canvas.text(&figure, (x, height - 28), HPos::Center, Ink::MUTED);
        }
        let below = (scores.at(0.5), height - 12);
        canvas.text("Overall score", below, HPos::Center, Ink::MUTED);
        for (&(name, from, to), place) in pairs.iter().zip(0..) {
            let y = places.at(place.into());
            let (from, to) = ((scores.at(from), y), (scores.at(to), y));
            canvas.text(&shortened(name, 21), (0, y), HPos::Left, Ink::TEXT);
            canvas.line(vec![from, to], Ink::FAINT, 3);
            canvas.ring(from, Ink::MUTED);
            canvas.dot(to, Ink::ACCENT);
        }
    })
}
