//! What is shown of two entries: their difference, their scores by system, and who alone passes where.

use board::{Entry, Group, Row, Scores, System};
use leptos::prelude::*;

use crate::charts::{ChartRows, DifferencePlot, PhaseProfile};
use crate::shared::widgets::{Link, Section, Table, columns};
use crate::shared::{address, text};

#[derive(Clone, Copy)]
pub(super) struct Comparison<'a> {
    pub(super) chart: ChartRows<'a>,
    pub(super) rows: [&'a Row; 2],
}

impl<'a> Comparison<'a> {
    fn entries(self) -> [&'a Entry; 2] {
        self.rows.map(|row| &self.chart.board.entries[row.entry])
    }

    /// Each system that counts, with the scores of A and of B on it.
    fn cells(self) -> impl Iterator<Item = (&'a System, [Option<Scores>; 2])> {
        let systems = self.chart.ranking.systems.iter().enumerate();
        systems.map(move |(place, &system)| {
            (
                &self.chart.board.systems[system],
                self.rows.map(|row| row.cells[place]),
            )
        })
    }

    /// Why the two are not ranked against each other, so that neither can be called the winner.
    fn caveats(self) -> Vec<String> {
        let is_one_group = self.rows[0].group == self.rows[1].group;
        let caveat = |(row, entry): (&&Row, &Entry)| match &row.group {
            Group::Unranked(reason) => Some(format!("{} is not ranked: {reason}.", entry.name)),
            Group::Ranked => None,
            _ if is_one_group => None,
            Group::Unconfined => Some(format!(
                "{} comes from an agent that could have looked up the answer.",
                entry.name
            )),
            Group::Bound => Some(format!(
                "{} was scored through a binding, which can flatter a spec.",
                entry.name
            )),
        };
        self.rows
            .iter()
            .zip(self.entries())
            .filter_map(caveat)
            .collect()
    }
}

#[component]
pub(super) fn ComparisonView<'a>(comparison: Comparison<'a>) -> AnyView {
    let Comparison { chart, rows } = comparison;
    let verdict = match chart.ranking.compare(rows[0].entry, rows[1].entry) {
        Some(difference) => {
            let sides = comparison.entries().map(|entry| &*entry.name);
            view! { <div id="difference"><DifferencePlot difference sides caveats=comparison.caveats() /></div> }.into_any()
        }
        None => view! { <p class="notice">"These two have no system in common."</p> }.into_any(),
    };
    let table = view! { <ScoreTable comparison /> };
    let only = [0, 1].map(|side| view! { <OnlyPasses comparison side /> });
    view! {
        <div class="duel">{verdict}<PhaseProfile chart chosen=&rows /></div>
        <Section id="by-system" title="System by system">
            <p class="quiet">"Each pair is A, then B. The higher is in bold."</p>
            {table}
        </Section>
        <Section id="splits" title="Where one passes and the other fails"><div class="pair">{only}</div></Section>
    }
    .into_any()
}

#[component]
fn ScoreTable<'a>(comparison: Comparison<'a>) -> AnyView {
    let weights = comparison.chart.ranking.view.weights;
    let row = |(system, cells): (&System, [Option<Scores>; 2])| {
        let scores = cells.map(|cell| cell.map(|scores| scores.overall(weights)));
        let shown = [0, 1].map(|side| {
            view! { <CellLink comparison side system text=text::score(scores[side]) /> }.into_any()
        });
        let overall = view! { <Versus scores shown /> }.into_any();
        let phases = (0..4).map(|phase| {
            let scores = cells.map(|cell| cell?.0[phase]);
            let shown = scores.map(|score| text::score(score).into_any());
            view! { <Versus scores shown /> }.into_any()
        });
        let name = view! { <Link href=address::system(&system.id) text=&system.name /> }.into_any();
        [name, overall].into_iter().chain(phases).collect()
    };
    let rows = comparison.cells().map(row).collect();
    let columns = columns(&["System", "#Overall", "#P1", "#P2", "#P3", "#P4"]);
    view! { <Table label="Scores by system and phase" columns rows /> }.into_any()
}

/// The phases in which one side has full marks and the other has a result that falls short.
#[component]
fn OnlyPasses<'a>(comparison: Comparison<'a>, side: usize) -> AnyView {
    let items = comparison.cells().filter_map(|(system, cells)| {
        let (own, other) = (cells[side]?.counted(), cells[1 - side]?.counted());
        let phases = (0..4).filter(|&phase| own[phase] >= 1.0 && other[phase] < 1.0);
        let phases: Vec<String> = phases.map(text::phase).collect();
        phases.first()?;
        let failure =
            view! { <CellLink comparison side={1 - side} system text=system.name.clone() /> };
        Some(view! { <li>{failure}<small>{phases.join(", ")}</small></li> })
    });
    let items: Vec<_> = items.collect();
    let none = items
        .is_empty()
        .then(|| view! { <p class="quiet">"Nowhere."</p> });
    let title = format!("Only {} passes", comparison.entries()[side].name);
    view! { <div><h3>{title}</h3><ul class="ruled">{items}</ul>{none}</div> }.into_any()
}

/// A link to one side's cell on a system, if it has one.
#[component]
fn CellLink<'a>(
    comparison: Comparison<'a>,
    side: usize,
    system: &'a System,
    text: String,
) -> AnyView {
    let (entry, chart) = (comparison.entries()[side], comparison.chart);
    let Some(cell) = entry.cell(&system.id) else {
        return text.into_any();
    };
    let href = address::cell_as(chart.board.id, &entry.id, cell, chart.ranking.view.variant);
    view! { <Link href text /> }.into_any()
}

/// Two scores as they are `shown`, with the higher in bold.
#[component]
fn Versus(scores: [Option<f64>; 2], shown: [AnyView; 2]) -> AnyView {
    let [a, b] = shown;
    let differ = text::score(scores[0]) != text::score(scores[1]);
    let class = |side: usize| (differ && scores[side] > scores[1 - side]).then_some("higher");
    view! { <span class="versus"><span class=class(0)>{a}</span>" "<span class=class(1)>{b}</span></span> }.into_any()
}
