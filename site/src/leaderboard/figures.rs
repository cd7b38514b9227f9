//! What stands under the table: the exports, the heat map, three charts, and the gain from seeing
//! the source. It is hydrated only once the reader leaves the view that the page was rendered with.

use board::{Board, BoardId, Group, Row};
use leptos::prelude::*;

use super::export;
use super::standings::Standings;
use crate::charts::{Gaps, gap_section};
use crate::charts::{Scene, heat_map, phase_profile, repair_chart, token_chart};
use crate::controls::Lens;
use crate::shared::address::Root;
use crate::shared::query::{Query, Url};
use crate::shared::text;
use crate::shared::widgets::{Section, paragraph};

pub(crate) fn figures_app(boards: Vec<Board>) -> AnyView {
    figures(boards, Root::default(), Query::default())
}

/// The figures as `query` asks for them, on a page that is `root` below the top.
pub(crate) fn figures(boards: Vec<Board>, root: Root, query: Query) -> AnyView {
    let standings = Standings::new(Lens::new(boards, Url::new(query)), root);
    let figures = move || {
        let (board, ranking) = (standings.lens.board(), standings.lens.ranking.read());
        let mut rows = standings.arrange(&board, &ranking);
        // The reference and the controls give the scale. Abandoned runs would only be noise.
        rows.retain(|row| {
            board.id == BoardId::Evaluated || !matches!(row.group, Group::Unranked(_))
        });
        if rows.is_empty() {
            return ().into_any();
        }
        let scene = Scene {
            root: standings.root,
            board: &board,
            ranking: &ranking,
            rows: &rows,
        };
        let label = text::view_label(board.id, ranking.view.variant, ranking.view.pick);
        // Only the evaluated board has pairs, and its gap is worth seeing from either.
        let evaluated = standings.lens.evaluated();
        let gaps = Gaps::new(&evaluated, &ranking.view);
        let gaps = gap_section(standings.root, &gaps, &|_| true);
        sections(scene, label, gaps)
    };
    (export::bar(standings), figures).into_any()
}

fn sections(scene: Scene, label: String, gaps: Option<AnyView>) -> AnyView {
    let leaders: Vec<&Row> = scene.rows.iter().copied().take(2).collect();
    let charts = [
        phase_profile(scene, &leaders),
        repair_chart(scene),
        token_chart(scene),
    ];
    let heat_map = heat_map(scene);
    view! {
        <Section id="by-system" title="Model by system">{paragraph("quiet", label)}{heat_map}</Section>
        <Section id="charts" title="Where the points go"><div class="charts">{charts}</div></Section>
        {gaps}
    }
    .into_any()
}
