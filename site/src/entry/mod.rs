//! One entry under a view: its rank, and its results by phase and by system.

mod cells;

use board::{Board, Group, Marks, RankRange, Ranking, Row, Uncertainty, View, Weights};
use leptos::prelude::*;

pub(crate) use self::cells::{CellTables, NamedCell};
use crate::charts::{ChartRows, PhaseProfile, SourceGapSection, SourceGaps};
use crate::shared::address::{self, Root};
use crate::shared::text;
use crate::shared::widgets::{Facts, Link, ScoreStrip, Section};

/// A ranking with its statistics, which the pages of all entries of a board share.
pub(crate) struct RankedBoard<'a> {
    board: &'a Board,
    ranking: Ranking,
    /// These two are indexed by entry.
    uncertainty: Vec<Option<Uncertainty>>,
    extremes: Vec<Option<RankRange>>,
    gaps: SourceGaps<'a>,
}

impl<'a> RankedBoard<'a> {
    pub(crate) fn new(board: &'a Board, view: &View) -> Self {
        let ranking = Ranking::new(board, view);
        Self {
            board,
            uncertainty: ranking.bootstrap(),
            extremes: ranking.rank_extremes(),
            gaps: SourceGaps::new(board, view),
            ranking,
        }
    }

    /// Says in words which scores are shown.
    fn label(&self) -> String {
        let view = &self.ranking.view;
        let weights = match view.weights == Weights::CANONICAL {
            true => "the canonical weights".to_owned(),
            false => text::formula(view.weights),
        };
        let systems = text::counted(self.ranking.systems.len(), "system");
        format!(
            "{}, at {weights}, over {systems}.",
            text::view_label(self.board.id, view.variant, view.pick)
        )
    }
}

#[component]
pub(crate) fn EntryResults<'a>(ranked: &'a RankedBoard<'a>, id: &'a str) -> Option<AnyView> {
    let RankedBoard {
        board,
        ranking,
        gaps,
        ..
    } = ranked;
    let row = ranking
        .rows
        .iter()
        .find(|row| board.entries[row.entry].id == id)?;
    let (entry, root) = (
        &board.entries[row.entry],
        Root::of(&address::model(board.id.as_str(), id)),
    );
    let rows: Vec<&Row> = ranking
        .rows
        .iter()
        .filter(|row| row.group == Group::Ranked)
        .collect();
    let chart = ChartRows {
        root,
        board,
        ranking,
        rows: &rows,
    };
    let marks = Marks {
        scores: row.phases,
        ..Marks::default()
    };
    let cells = board
        .systems
        .iter()
        .enumerate()
        .filter_map(|(index, system)| {
            let note = (!ranking.systems.contains(&index)).then_some("not counted");
            Some(NamedCell {
                name: &system.name,
                entry,
                cell: entry.cell(&system.id)?,
                note,
            })
        });
    let systems = view! { <CellTables root board=board.id view=&ranking.view first="System" cells=cells.collect() /> };
    let standing = view! { <Standing ranked chart row /><PhaseProfile chart chosen=std::slice::from_ref(&row) /> };
    let results = view! {
        <p id="view-label" class="quiet">{ranked.label()}</p>
        <ScoreStrip overall=row.overall marks />
        {entry.description.clone().map(|text| view! { <p class="sentence after">{text}</p> })}
        <Section id="by-system" title="By system">{systems}</Section>
        <Section id="standing" title="Among the others"><div class="duel">{standing}</div></Section>
        <SourceGapSection root gaps entry=&entry.id />
    };
    Some(results.into_any())
}

#[component]
fn Standing<'a>(ranked: &'a RankedBoard<'a>, chart: ChartRows<'a>, row: &'a Row) -> AnyView {
    let entry = &chart.board.entries[row.entry];
    let rank = match (&row.group, row.rank) {
        (Group::Unranked(reason), _) => Some(format!("None: {reason}")),
        (Group::Bound, rank) => rank.map(|rank| format!("{rank}, among entries with a binding")),
        (Group::Unconfined, rank) => {
            rank.map(|rank| format!("{rank}, among agents that were not confined"))
        }
        (Group::Ranked, rank) => rank.map(|rank| format!("{rank} of {}", chart.rows.len())),
    };
    let tokens = row.tokens.map(|it| {
        format!(
            "{} in, {} out",
            text::grouped(it.input),
            text::grouped(it.output)
        )
    });
    let runs = chart.statistics(row);
    let in_percent = |share: f64| format!("{}%", text::score(share));
    let chances = (1..)
        .zip(&runs.pass_at)
        .map(|(k, chance)| format!("{} for k = {k}", in_percent(*chance)));
    let known = [
        ("Rank", rank),
        (
            "Over resampled systems",
            ranked.uncertainty[row.entry].map(|it| text::ranks(it.ranks)),
        ),
        (
            "Under any weights",
            ranked.extremes[row.entry].map(text::ranks),
        ),
        ("Organisation", entry.organisation.clone()),
        ("Kind", Some(text::capitalised(entry.kind.as_str()))),
        ("Model", entry.model.clone()),
        ("Method", entry.method.as_ref().map(ToString::to_string)),
        ("Tokens for one spec", tokens),
        ("Spread between runs", runs.spread.map(text::score)),
        ("Systems fully solved", runs.solved.map(in_percent)),
        (
            "pass@k",
            chances.reduce(|all, next| format!("{all}, {next}")),
        ),
        ("Cost of all runs", runs.cost_usd.map(text::dollars)),
    ];
    let known = known
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?.into_any())));
    let compare = chart.root.to_view(
        address::COMPARE,
        &[("board", chart.board.id.as_str()), ("a", &entry.id)],
    );
    let items = known
        .chain([(
            "Compare",
            view! { <Link href=compare text="With another entry" /> }.into_any(),
        )])
        .collect();
    view! { <Facts items /> }.into_any()
}
