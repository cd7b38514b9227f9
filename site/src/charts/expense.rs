//! Score against tokens, and against cost: whether more buys a better spec.

use board::{Pick, Row};
use leptos::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Axis, Ink, PANEL, Point, draw};
use super::figure::{EmptyFigure, Figure};
use super::labels::label_dots;
use super::rows::ChartRows;
use crate::shared::text;

#[component]
pub(crate) fn TokenChart<'a>(chart: ChartRows<'a>) -> AnyView {
    let expense = Expense {
        title: "Score against tokens",
        caption: "Overall score and the mean length of a reply, where that was recorded.",
        heading: "#Tokens",
        axis: "Output tokens for one spec",
        absent: "No entry in this view recorded its tokens.",
        of: &|row| Some(row.tokens?.output as f64),
        shown: |count| text::grouped(count as u64),
        least_end: 10.0,
    };
    view! { <ExpenseChart chart expense /> }.into_any()
}

#[component]
pub(super) fn CostChart<'a>(chart: ChartRows<'a>) -> AnyView {
    let (caption, axis) = match chart.ranking.view.pick {
        Pick::Best => (
            "Overall score of the best runs, and what all the runs on a system cost.",
            "Cost of all runs on one system",
        ),
        Pick::Mean => (
            "Mean overall score, and what one run cost.",
            "Cost of one run",
        ),
    };
    let expense = Expense {
        title: "Score against cost",
        caption,
        heading: "#Cost",
        axis,
        absent: "No entry in this view recorded what its runs cost.",
        of: &|row| chart.statistics(row).cost_per_system_usd,
        shown: text::dollars,
        least_end: 0.001,
    };
    view! { <ExpenseChart chart expense /> }.into_any()
}

/// What the score is set against.
struct Expense<'a> {
    title: &'static str,
    caption: &'static str,
    heading: &'static str,
    axis: &'static str,
    /// What is said if no row has it.
    absent: &'static str,
    of: &'a dyn Fn(&Row) -> Option<f64>,
    shown: fn(f64) -> String,
    /// The axis reaches at least this far, so that its ticks differ as they are shown.
    least_end: f64,
}

#[component]
fn ExpenseChart<'a>(chart: ChartRows<'a>, expense: Expense<'a>) -> AnyView {
    let Expense { title, caption, .. } = expense;
    let point = |row: &&Row| Some((&*chart.entry(row).name, (expense.of)(row)?, row.overall?));
    let points: Vec<_> = chart.rows.iter().filter_map(point).collect();
    if points.is_empty() {
        return view! { <EmptyFigure title why=expense.absent /> }.into_any();
    }
    let line = |&(name, spent, score): &(&str, f64, f64)| {
        vec![name.to_owned(), (expense.shown)(spent), text::score(score)]
    };
    let (rows, svg) = (points.iter().map(line).collect(), plot(&expense, &points));
    let headings = &["Entry", expense.heading, "#Overall"];
    view! { <Figure title caption svg headings rows /> }.into_any()
}

fn plot(expense: &Expense, points: &[(&str, f64, f64)]) -> String {
    let (width, height) = PANEL;
    let most = points
        .iter()
        .map(|it| it.1)
        .fold(expense.least_end, f64::max);
    let spent = Axis::new(0.0..most * 1.12, 30, width - 20);
    let scores = Axis::new(0.0..1.0, height - 44, 36);
    let place = |&(name, amount, score): &(&'_ str, f64, f64)| -> (String, Point) {
        (name.to_owned(), (spent.at(amount), scores.at(score)))
    };
    draw(PANEL, expense.caption, |canvas| {
        canvas.text("Overall score", (0, 10), HPos::Left, Ink::MUTED);
        canvas.score_grid(30..width, &scores);
        for (amount, x) in spent.ticks() {
            canvas.text(
                &(expense.shown)(amount),
                (x, height - 28),
                HPos::Center,
                Ink::MUTED,
            );
        }
        canvas.text(
            expense.axis,
            (width / 2 + 15, height - 12),
            HPos::Center,
            Ink::MUTED,
        );
        label_dots(canvas, &Vec::from_iter(points.iter().map(place)));
    })
}
