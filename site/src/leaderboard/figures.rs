//! What stands under the table: the exports, the patches read, the heat map, the charts, the runs, and the gain from seeing
//! the source. It is hydrated only once the reader leaves the view that the page was rendered with.

use board::{Board, BoardId, Group};
use leptos::prelude::*;

use super::export::ExportBar;
use super::standings::Standings;
use crate::charts::{ChartRows, HeatMap, PhaseProfile, RepairChart, RunsSection, TokenChart};
use crate::charts::{ReadOrRecited, SourceGapSection, SourceGaps};
use crate::controls::Selection;
use crate::shared::address::Root;
use crate::shared::query::{Query, Url};
use crate::shared::text;
use crate::shared::widgets::Section;

/// The figures as `query` asks for them, on a page that is `root` below the top.
#[component]
pub(crate) fn Figures(
    boards: Vec<Board>,
    #[prop(optional)] root: Root,
    #[prop(optional)] query: Query,
) -> impl IntoView {
    let standings = Standings::new(Selection::new(boards, Url::new(query)), root);
    let figures = move || {
        let (board, ranking) = (
            standings.selection.board(),
            standings.selection.ranking.read(),
        );
        let mut rows = standings.arrange(&board, &ranking);
        // The reference and the controls give the scale. Abandoned runs would only be noise.
        rows.retain(|row| {
            board.id != BoardId::Published || !matches!(row.group, Group::Unranked(_))
        });
        if rows.is_empty() {
            return ().into_any();
        }
        let chart = ChartRows {
            root: standings.root,
            board: &board,
            ranking: &ranking,
            rows: &rows,
        };
        let label = text::view_label(board.id, ranking.view.variant, ranking.view.pick);
        // Only the evaluated board has pairs, and its gap is worth seeing from either.
        let evaluated = standings.selection.evaluated();
        let gaps = SourceGaps::new(&evaluated, &ranking.view);
        let leaders = &rows[..rows.len().min(2)];
        let heat_map = view! { <HeatMap chart /> };
        let charts = view! { <PhaseProfile chart chosen=leaders /><RepairChart chart /><TokenChart chart /> };
        let runs = view! { <RunsSection chart /> };
        view! {
            <Section id="by-system" title="Model by system"><p class="quiet">{label}</p>{heat_map}</Section>
            <Section id="charts" title="Where the points go"><div class="charts">{charts}</div></Section>
            {runs}
            <SourceGapSection root gaps=&gaps />
        }
        .into_any()
    };
    let forks = standings.selection.forks();
    let patches = view! { <ReadOrRecited root board=&forks /> };
    view! { <ExportBar standings />{patches}{figures} }
}
