//! What stands under the table: the heat map, three charts, and the gain from seeing the source.

use board::{Board, BoardId, Gap, Group, Row};
use leptos::prelude::*;

use super::standings::Standings;
use crate::address::{self, Root};
use crate::charts::{Scene, heat_map, phase_profile, repair_chart, token_chart};
use crate::text;
use crate::widgets::{Section, Table, columns, link, paragraph};

pub(super) fn figures(standings: Standings) -> AnyView {
    let figures = move || {
        let (board, ranking) = (standings.lens.board(), standings.settled.read());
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
        let gaps = gap_table(standings.root, &board, board.source_gaps(&ranking.view));
        sections(scene, label, gaps)
    };
    figures.into_any()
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

fn gap_table(root: Root, board: &Board, gaps: Vec<Gap>) -> Option<AnyView> {
    gaps.first()?;
    let row = |gap: &Gap| {
        let name = board
            .entry(&gap.with_source)
            .map_or("", |entry| &entry.name);
        let pair = [
            ("board", board.id.as_str()),
            ("a", &gap.with_source),
            ("b", &gap.without_source),
        ];
        let figures = [
            text::difference(gap.difference.mean),
            text::interval(gap.difference.interval),
        ];
        let figures = figures.into_iter().chain(gap.phases.map(text::difference));
        let name = link(root.to_view(address::COMPARE, &pair), name);
        [name]
            .into_iter()
            .chain(figures.map(IntoAny::into_any))
            .collect()
    };
    let rows = gaps.iter().map(row).collect();
    let columns = columns(&[
        "Model",
        "#Gain",
        "#95% interval",
        "#P1",
        "#P2",
        "#P3",
        "#P4",
    ]);
    let about = "A model’s score with the source in its prompt, minus its score without. One that recites the textbook gains nothing.";
    let section = view! {
        <Section id="source-gap" title="Does it read the source?">
            {paragraph("quiet", about)}
            <Table label="Gain from the source" columns rows />
        </Section>
    };
    Some(section.into_any())
}
