//! Two entries side by side: the paired interval of their difference, and where they part.

use board::{Board, Entry, Group, Ranking, Row, Scores, System, View};
use leptos::prelude::*;

use crate::charts::DifferencePlot;
use crate::charts::{ChartRows, PhaseProfile};
use crate::controls::SystemPanel;
use crate::controls::WeightPanel;
use crate::controls::{Selection, ViewSwitches};
use crate::shared::address::{self, Root};
use crate::shared::query::{Query, Url};
use crate::shared::text;
use crate::shared::widgets::{Choices, Picker, Section, Table, columns, link, paragraph};

pub(crate) fn compare_app(boards: Vec<Board>) -> AnyView {
    let selection = Selection::new(boards, Url::new(Query::default()));
    let url = selection.url;
    // The choices keep the canonical order, so that reweighting does not change who is compared.
    let choices = Memo::new(move |_| {
        let board = selection.board();
        let ranking = Ranking::new(&board, &View::default());
        let entries = ranking.rows.iter().map(|row| &board.entries[row.entry]);
        entries
            .map(|entry| (entry.id.clone(), entry.name.clone()))
            .collect::<Choices>()
    });
    let chosen = move |key, other: Signal<String>| {
        let value = url.key(key);
        Memo::new(move |_| {
            let choices = choices.read();
            let ids = || choices.iter().map(|(id, _)| id);
            let asked = ids().find(|id| **id == *value.read());
            asked
                .or_else(|| ids().find(|id| **id != *other.read()))
                .cloned()
                .unwrap_or_default()
        })
    };
    let a = chosen("a", Signal::stored(String::new()));
    let b = chosen("b", a.into());
    view! {
        <div class="with-side">
            <div>
                <header class="table-head"><h2 id="view-label">{move || selection.label()}</h2><ViewSwitches selection /></header>
                <div class="pair needs-js">
                    <Picker url label="A" key="a" choices chosen=a />
                    <Picker url label="B" key="b" choices chosen=b />
                </div>
                {move || results(selection, a, b)}
            </div>
            <div class="side needs-js"><WeightPanel selection /><SystemPanel selection /></div>
        </div>
    }
    .into_any()
}

/// `a` and `b` are the ids of the two entries.
fn results(selection: Selection, a: Memo<String>, b: Memo<String>) -> AnyView {
    let (board, ranking) = (selection.board(), selection.ranking.read());
    let row = |id: Memo<String>| {
        ranking
            .rows
            .iter()
            .find(|row| board.entries[row.entry].id == *id.read())
    };
    let Some(pair) = row(a).zip(row(b)) else {
        return paragraph("notice", "This board has too few entries to compare.");
    };
    let rows: Vec<&Row> = ranking
        .rows
        .iter()
        .filter(|row| row.group == Group::Ranked)
        .collect();
    let chart = ChartRows {
        root: Root::default(),
        board: &board,
        ranking: &ranking,
        rows: &rows,
    };
    Comparison {
        chart,
        rows: pair.into(),
    }
    .view()
}

#[derive(Clone, Copy)]
struct Comparison<'a> {
    chart: ChartRows<'a>,
    rows: [&'a Row; 2],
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

    fn cell_link(self, side: usize, system: &System, text: String) -> AnyView {
        let entry = self.entries()[side];
        match entry.cell(&system.id) {
            Some(_) => link(
                address::cell(self.chart.board.id.as_str(), &entry.id, &system.id),
                text,
            ),
            None => text.into_any(),
        }
    }

    fn view(self) -> AnyView {
        let difference = self
            .chart
            .ranking
            .compare(self.rows[0].entry, self.rows[1].entry);
        let verdict = match difference {
            Some(difference) => {
                let sides = self.entries().map(|entry| &*entry.name);
                view! { <div id="difference"><DifferencePlot difference sides /></div> }.into_any()
            }
            None => paragraph("notice", "These two have no system in common."),
        };
        let (profile, table) = (
            view! { <PhaseProfile chart=self.chart chosen=&self.rows /> },
            self.table(),
        );
        let only = [0, 1].map(|side| self.only_passes(side));
        view! {
            <div class="duel">{verdict}{profile}</div>
            <Section id="by-system" title="System by system">
                {paragraph("quiet", "Each pair is A, then B. The higher is in bold.")}
                {table}
            </Section>
            <Section id="splits" title="Where one passes and the other fails"><div class="pair">{only}</div></Section>
        }
        .into_any()
    }

    fn table(self) -> AnyView {
        let weights = self.chart.ranking.view.weights;
        let row = |(system, cells): (&System, [Option<Scores>; 2])| {
            let overall = cells.map(|cell| cell.map(|scores| scores.overall(weights)));
            let links = [0, 1].map(|side| self.cell_link(side, system, text::score(overall[side])));
            let phases = (0..4).map(|phase| {
                let scores = cells.map(|cell| cell?.0[phase]);
                pair_view(scores, scores.map(|score| text::score(score).into_any()))
            });
            let name = link(address::system(&system.id), &system.name);
            [name, pair_view(overall, links)]
                .into_iter()
                .chain(phases)
                .collect()
        };
        let rows = self.cells().map(row).collect();
        let columns = columns(&["System", "#Overall", "#P1", "#P2", "#P3", "#P4"]);
        view! { <Table label="Scores by system and phase" columns rows /> }.into_any()
    }

    /// The phases in which one side has full marks and the other has a result that falls short.
    fn only_passes(self, side: usize) -> AnyView {
        let items = self.cells().filter_map(|(system, cells)| {
            let (own, other) = (cells[side]?.counted(), cells[1 - side]?.counted());
            let phases = (0..4).filter(|&phase| own[phase] >= 1.0 && other[phase] < 1.0);
            let phases: Vec<String> = phases.map(text::phase).collect();
            phases.first()?;
            let failure = self.cell_link(1 - side, system, system.name.clone());
            Some(view! { <li>{failure}<small>{phases.join(", ")}</small></li> })
        });
        let items: Vec<_> = items.collect();
        let none = items.is_empty().then(|| paragraph("quiet", "Nowhere."));
        let title = format!("Only {} passes", self.entries()[side].name);
        view! { <div><h3>{title}</h3><ul class="ruled">{items}</ul>{none}</div> }.into_any()
    }
}

fn pair_view(scores: [Option<f64>; 2], [a, b]: [AnyView; 2]) -> AnyView {
    let differ = text::score(scores[0]) != text::score(scores[1]);
    let class = |side: usize| (differ && scores[side] > scores[1 - side]).then_some("higher");
    view! { <span class="versus"><span class=class(0)>{a}</span>" "<span class=class(1)>{b}</span></span> }.into_any()
}
