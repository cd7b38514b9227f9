//! What repeated runs show: their spread, the share of systems solved, pass@k, and their cost.

use board::{BoardId, Row, RunStatistics};
use leptos::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Axis, Ink, PANEL, Point, draw, shortened};
use super::expense::CostChart;
use super::figure::{EmptyFigure, Figure};
use super::rows::ChartRows;
use crate::shared::text;
use crate::shared::widgets::{Section, Table, columns};

const EXPLANATION: &str = "Spread is the standard deviation of the overall score between the runs \
    on one system. A system is solved if a run has full marks, and pass@k is the chance that one of \
    k runs has. Runs that were picked as the best or stopped early give no spread and no pass@k. \
    Tokens and cost count every run.";

/// The height of a line of text, and how many of those fit a chart.
const LINE: i32 = 13;
const MOST_LINES: usize = 18;

/// An entry's name, with the statistics of its runs.
type Named<'a> = (&'a str, RunStatistics);

/// The published board has only each cell's best run, and so no such section.
#[component]
pub(crate) fn RunsSection<'a>(chart: ChartRows<'a>) -> Option<AnyView> {
    let was_run = |row: &&Row| !chart.entry(row).kind.is_of_tasks();
    let rows = chart.rows.iter().copied().filter(was_run);
    let entries = Vec::from_iter(rows.map(|row| (&*chart.entry(row).name, chart.statistics(row))));
    if chart.board.id == BoardId::Published || entries.is_empty() {
        return None;
    }
    let table = view! { <RunsTable entries=&entries /> };
    let charts = view! { <PassChart entries=&entries /><CostChart chart /> };
    let section = view! {
        <Section id="runs" title="Between runs">
            <p class="quiet">{EXPLANATION}</p>{table}<div class="charts after">{charts}</div>
        </Section>
    };
    Some(section.into_any())
}

#[component]
fn RunsTable<'a>(entries: &'a [Named<'a>]) -> AnyView {
    let ks = shown_ks(entries);
    let mut columns = columns(&["Entry", "#Runs", "#Incomplete", "#Spread", "#Solved"]);
    columns.extend(ks.iter().map(|k| format!("#pass@{k}")));
    columns.extend(["#Tokens in", "#Tokens out", "#Cost"].map(String::from));
    let line = |(name, found): &Named| {
        let mut cells = vec![
            name.to_string(),
            found.runs.to_string(),
            found.incomplete.to_string(),
        ];
        cells.extend([found.spread, found.solved].map(text::score));
        cells.extend(
            ks.iter()
                .map(|k| text::score(found.pass_at.get(k - 1).copied())),
        );
        let spent = [
            found.tokens.map(|tokens| text::grouped(tokens.input)),
            found.tokens.map(|tokens| text::grouped(tokens.output)),
            found.cost_usd.map(text::dollars),
        ];
        cells.extend(spent.map(|amount| amount.unwrap_or_else(|| text::score(None))));
        cells.into_iter().map(IntoAny::into_any).collect()
    };
    let rows = entries.iter().map(line).collect();
    view! { <Table label="Statistics of the runs" columns rows /> }.into_any()
}

/// The usual values of k that some entry reaches, and the largest.
fn shown_ks(entries: &[Named]) -> Vec<usize> {
    let most = most_runs(entries).max(1);
    let usual = [1, 3, 5, 10].into_iter().filter(|k| *k < most);
    usual.chain([most]).collect()
}

fn most_runs(entries: &[Named]) -> usize {
    let counts = entries.iter().map(|(_, found)| found.pass_at.len());
    counts.max().unwrap_or(0)
}

#[component]
fn PassChart<'a>(entries: &'a [Named<'a>]) -> AnyView {
    let (title, most) = ("Solved within k runs", most_runs(entries));
    if most < 2 {
        let why = "No entry in this view has several runs on each of its systems.";
        return view! { <EmptyFigure title why /> }.into_any();
    }
    let repeated = Vec::from_iter(entries.iter().filter(|it| it.1.pass_at.len() > 1));
    let mut caption =
        "pass@k: the chance that one of k runs on a system has full marks.".to_owned();
    let svg = plot(&caption, &repeated[..repeated.len().min(MOST_LINES)], most);
    if repeated.len() > MOST_LINES {
        caption += &format!(" The first {MOST_LINES} entries are drawn.");
    }
    let headings = Vec::from_iter((1..=most).map(|k| format!("#k = {k}")));
    let headings = Vec::from_iter(
        ["Entry"]
            .into_iter()
            .chain(headings.iter().map(String::as_str)),
    );
    let line = |(name, found): &&Named| {
        let chances = (0..most).map(|k| text::score(found.pass_at.get(k).copied()));
        [name.to_string()].into_iter().chain(chances).collect()
    };
    let rows = repeated.iter().map(line).collect();
    view! { <Figure title caption svg headings=&headings rows /> }.into_any()
}

/// The lines meet as k grows, so each is named at its start, where they differ most.
fn plot(label: &str, entries: &[&Named], most: usize) -> String {
    let (width, height) = PANEL;
    let (names_end, bottom) = (118, height - 44);
    let chances = Axis::new(0.0..1.0, bottom, 36);
    let ks = Axis::new(1.0..most as f64, names_end + 18, width - 34);
    let mut entries = entries.to_vec();
    entries.sort_by(|a, b| b.1.pass_at[0].total_cmp(&a.1.pass_at[0]));
    draw(PANEL, label, |canvas| {
        canvas.text("pass@k, in percent", (width, 10), HPos::Right, Ink::MUTED);
        for (chance, y) in chances.ticks() {
            canvas.line(vec![(ks.at(1.0), y), (width - 28, y)], Ink::RULE, 1);
            canvas.text(
                &format!("{:.0}", chance * 100.0),
                (width, y),
                HPos::Right,
                Ink::MUTED,
            );
        }
        for k in (1..=most).step_by(most.div_ceil(10)) {
            canvas.text(
                &k.to_string(),
                (ks.at(k as f64), height - 28),
                HPos::Center,
                Ink::MUTED,
            );
        }
        let middle = ks.at((1 + most) as f64 / 2.0);
        canvas.text("Runs, k", (middle, height - 12), HPos::Center, Ink::MUTED);
        let mut y = 0;
        for (index, (name, found)) in entries.iter().enumerate() {
            let place = |(k, chance): (u32, &f64)| (ks.at(k.into()), chances.at(*chance));
            let points: Vec<Point> = (1..).zip(&found.pass_at).map(place).collect();
            let names_below = (entries.len() - 1 - index) as i32;
            y = points[0].1.max(y + LINE).min(bottom - names_below * LINE);
            canvas.text(
                &shortened(name, 18),
                (names_end - 3, y),
                HPos::Right,
                Ink::TEXT,
            );
            canvas.line(vec![(names_end, y), points[0]], Ink::FAINT, 1);
            canvas.dot(points[0], Ink::ACCENT);
            canvas.line(points, Ink::ACCENT, 2);
        }
    })
}
