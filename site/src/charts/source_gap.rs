//! What a model gains from seeing the source: its `direct_call` entry against its `no_source` one.
//! As in the tables, the gap is measured on the specs as they were written.

use board::{Board, Gap, Ranking, Variant, View};
use leptos::prelude::*;

use super::difference::DifferencePlot;
use super::dumbbell::Dumbbell;
use crate::shared::address::{self, Root};
use crate::shared::text;
use crate::shared::widgets::{Link, Section, Table, columns};

/// A board's gaps, and the ranking that they are measured on.
pub(crate) struct SourceGaps<'a> {
    board: &'a Board,
    ranking: Ranking,
    all: Vec<Gap>,
}

impl<'a> SourceGaps<'a> {
    pub(crate) fn new(board: &'a Board, view: &View) -> Self {
        let view = View {
            variant: Variant::Original,
            ..view.clone()
        };
        Self {
            board,
            ranking: Ranking::new(board, &view),
            all: board.source_gaps(&view),
        }
    }
}

/// The gaps of every model or of one `entry`, with the widest in detail.
#[component]
pub(crate) fn SourceGapSection<'a>(
    root: Root,
    gaps: &'a SourceGaps<'a>,
    #[prop(optional)] entry: Option<&'a String>,
) -> Option<AnyView> {
    let (board, ranking) = (gaps.board, &gaps.ranking);
    let is_wanted =
        |gap: &&Gap| entry.is_none_or(|id| [&gap.with_source, &gap.without_source].contains(&id));
    let view = &ranking.view;
    let gaps: Vec<_> = gaps.all.iter().filter(is_wanted).collect();
    let by_gain = |a: &&Gap, b: &&Gap| a.difference.mean.total_cmp(&b.difference.mean);
    let widest = gaps.iter().copied().max_by(by_gain)?;
    let names = [&widest.with_source, &widest.without_source].map(|id| name(board, id));
    let detail = view! { <DifferencePlot difference=widest.difference sides=names /> };
    let chart = view! { <GainBySystem board ranking gap=widest /> };
    let rows = gaps.iter().map(|gap| row(root, board, gap)).collect();
    let columns = columns(&[
        "With the source",
        "#Gain",
        "#95% interval",
        "#P1",
        "#P2",
        "#P3",
        "#P4",
    ]);
    let about = format!(
        "One model, asked with the code in its prompt and without it. A model that knows the system by heart gains little, however well it reads. {}.",
        text::view_label(board.id, view.variant, view.pick)
    );
    let section = view! {
        <Section id="source-gap" title="The gain from seeing the source">
            <p class="quiet">{about}</p>
            <div class="duel">
                <div class="difference">{detail}<Table label="Gain from the source" columns rows /></div>
                {chart}
            </div>
        </Section>
    };
    Some(section.into_any())
}

fn name<'a>(board: &'a Board, id: &str) -> &'a str {
    board.entry(id).map_or("", |entry| &entry.name)
}

#[component]
fn GainBySystem<'a>(board: &'a Board, ranking: &'a Ranking, gap: &'a Gap) -> Option<AnyView> {
    let scores = |id: &String| {
        let mut rows = ranking.rows.iter();
        let row = rows.find(|row| board.entries[row.entry].id == *id)?;
        Some(row.by_system(ranking.view.weights))
    };
    let both = scores(&gap.without_source)?.zip(scores(&gap.with_source)?);
    let pairs = both
        .zip(&ranking.systems)
        .filter_map(|((without, with), &system)| {
            Some((&*board.systems[system].name, without?, with?))
        });
    let pairs: Vec<_> = pairs.collect();
    let caption = "Overall score without the code in the prompt, and with it.";
    let headings = ["System", "Without the source", "With the source"];
    Some(
        view! { <Dumbbell title="The gain on each system" caption headings pairs=&pairs /> }
            .into_any(),
    )
}

fn row(root: Root, board: &Board, gap: &Gap) -> Vec<AnyView> {
    let pair = [
        ("board", board.id.as_str()),
        ("specs", Variant::Original.as_str()),
        ("a", &gap.with_source),
        ("b", &gap.without_source),
    ];
    let page = root.to_view(address::COMPARE, &pair);
    let overall = [
        text::difference(gap.difference.mean),
        text::interval(gap.difference.interval),
    ];
    let figures = overall.into_iter().chain(gap.phases.map(text::difference));
    [view! { <Link href=page text=name(board, &gap.with_source) /> }.into_any()]
        .into_iter()
        .chain(figures.map(IntoAny::into_any))
        .collect()
}
