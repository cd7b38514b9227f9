//! The page of one entry: its rank, and its results by phase and by system.

use board::{Board, Group, Marks, Pick, Ranking, Row, Variant, View, Weights};
use leptos::prelude::*;

use super::file::File;
use super::layout::{Facts, Heading, Page, board_link};
use super::site::Site;
use crate::charts::{ChartRows, PhaseProfile};
use crate::charts::{SourceGapSection, SourceGaps};
use crate::shared::address;
use crate::shared::text;
use crate::shared::widgets::{Bar, ScoreStrip, Section, Table, columns, link, paragraph};

/// The headings over [`cell_row`].
pub(super) fn cell_columns(first: &str) -> Vec<String> {
    columns(&[
        first,
        "#Repaired",
        "#P1",
        "#P2",
        "#P3",
        "#P4",
        "#As written",
        "#Runs",
        "#Mean",
    ])
}

/// A cell's scores, after a link to it.
pub(super) fn cell_row(name: AnyView, cell: &board::Cell) -> Vec<AnyView> {
    let is_judged = !cell.is_incomplete();
    let scores = |variant, pick| is_judged.then(|| cell.scores(variant, pick));
    let overall =
        |variant, pick| scores(variant, pick).map(|scores| scores.overall(Weights::CANONICAL));
    let score = overall(Variant::Repaired, Pick::Best);
    let gauge =
        view! { <span class="gauge"><b>{text::score(score)}</b><Bar score /></span> }.into_any();
    let phases = scores(Variant::Repaired, Pick::Best)
        .unwrap_or_default()
        .0
        .map(text::score);
    let runs = cell.counted_runs().count();
    let mean = overall(Variant::Repaired, Pick::Mean).filter(|_| runs > 1);
    let rest = [
        text::score(overall(Variant::Original, Pick::Best)),
        runs.to_string(),
        text::score(mean),
    ];
    let note = [
        (!is_judged, "incomplete"),
        (cell.is_bound(), "through a binding"),
    ]
    .into_iter()
    .find(|(holds, _)| *holds);
    let name = view! { {name}{note.map(|(_, note)| view! { <small>{note}</small> })} }.into_any();
    [name, gauge]
        .into_iter()
        .chain(phases.into_iter().chain(rest).map(IntoAny::into_any))
        .collect()
}

impl Site<'_> {
    pub(super) fn model_pages(&self, board: &Board) -> impl Iterator<Item = File> {
        let ranking = Ranking::new(board, &View::default());
        let (uncertainty, extremes) = (ranking.bootstrap(), ranking.rank_extremes());
        let gaps = SourceGaps::new(board, &ranking.view);
        (0..ranking.rows.len()).map(move |index| {
            let row = &ranking.rows[index];
            let resampled = uncertainty[row.entry].map(|found| found.ranks);
            self.model_page(
                board,
                &ranking,
                row,
                [resampled, extremes[row.entry]],
                &gaps,
            )
        })
    }

    fn model_page(
        &self,
        board: &Board,
        ranking: &Ranking,
        row: &Row,
        ranges: Ranges,
        gaps: &SourceGaps,
    ) -> File {
        let entry = &board.entries[row.entry];
        let (path, title) = (address::model(board.id.as_str(), &entry.id), &*entry.name);
        let label = text::view_label(board.id, Variant::Repaired, Pick::Best);
        let description = format!("The results of {title}, by phase and by system. {label}.");
        let page = Page {
            path: &path,
            title,
            description: &description,
            under: address::LEADERBOARD,
            ..Page::default()
        };
        self.render(page, |root| {
            let rows: Vec<&Row> = ranking.rows.iter().filter(|row| row.group == Group::Ranked).collect();
            let chart = ChartRows { root, board, ranking, rows: &rows };
            let marks = Marks { scores: row.phases, ..Marks::default() };
            let (overall, systems) = (row.overall, view! { <SystemTable chart row /> });
            let (profile, facts) = (view! { <PhaseProfile chart chosen=std::slice::from_ref(&row) /> }, view! { <Standing chart row ranges /> });
            view! {
                <Heading title lede=format!("{label}, at the canonical weights.") trail=vec![board_link(root, board.id)] />
                <ScoreStrip overall marks />
                {entry.description.clone().map(|text| paragraph("sentence after", text))}
                <Section id="by-system" title="By system">{systems}</Section>
                <Section id="standing" title="Among the others"><div class="duel">{facts}{profile}</div></Section>
                <SourceGapSection root gaps entry=&entry.id />
            }
            .into_any()
        })
    }
}

/// The ranks over resampled systems, and over all weightings.
type Ranges = [Option<board::RankRange>; 2];

#[component]
fn Standing<'a>(chart: ChartRows<'a>, row: &'a Row, ranges: Ranges) -> AnyView {
    let entry = &chart.board.entries[row.entry];
    let rank = match (&row.group, row.rank) {
        (Group::Unranked(reason), _) => Some(format!("None: {reason}")),
        (Group::Bound, rank) => rank.map(|rank| format!("{rank}, among entries with a binding")),
        (Group::Ranked, rank) => rank.map(|rank| format!("{rank} of {}", chart.rows.len())),
    };
    let [resampled, extremes] = ranges.map(|range| range.map(text::ranks));
    let tokens = row.tokens.map(|tokens| {
        format!(
            "{} in, {} out",
            text::grouped(tokens.input),
            text::grouped(tokens.output)
        )
    });
    let known = [
        ("Rank", rank),
        ("Over resampled systems", resampled),
        ("Under any weights", extremes),
        ("Organisation", entry.organisation.clone()),
        ("Kind", Some(text::capitalised(entry.kind.as_str()))),
        ("Model", entry.model.clone()),
        ("Method", entry.method.clone().map(String::from)),
        ("Tokens for one spec", tokens),
    ];
    let mut known: Vec<_> = known
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?.into_any())))
        .collect();
    let compare = chart.root.to_view(
        address::COMPARE,
        &[("board", chart.board.id.as_str()), ("a", &entry.id)],
    );
    known.push(("Compare", link(compare, "With another entry")));
    view! { <Facts items=known /> }.into_any()
}

#[component]
fn SystemTable<'a>(chart: ChartRows<'a>, row: &'a Row) -> AnyView {
    let (board, entry) = (chart.board, &chart.board.entries[row.entry]);
    let rows = board.systems.iter().filter_map(|system| {
        let page = chart
            .root
            .to(&address::cell(board.id.as_str(), &entry.id, &system.id));
        Some(cell_row(link(page, &system.name), entry.cell(&system.id)?))
    });
    view! { <Table label="Scores by system" columns=cell_columns("System") rows=rows.collect() /> }
        .into_any()
}
