//! What a model gains from seeing the source: its `direct_call` entry against its `no_source` one.
//! As in the tables, the gap is measured on the specs as they were written.

use board::{Board, Gap, Ranking, Variant, View};
use leptos::prelude::*;

use super::difference::difference_view;
use super::dumbbell::dumbbell;
use crate::shared::address::{self, Root};
use crate::shared::text;
use crate::shared::widgets::{Section, Table, columns, link};

/// A board's gaps, and the ranking that they are measured on.
pub(crate) struct Gaps<'a> {
    board: &'a Board,
    ranking: Ranking,
    all: Vec<Gap>,
}

impl<'a> Gaps<'a> {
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

/// The gaps that `is_wanted` keeps, with the widest in detail.
pub(crate) fn gap_section(
    root: Root,
    Gaps {
        board,
        ranking,
        all,
    }: &Gaps,
    is_wanted: &dyn Fn(&Gap) -> bool,
) -> Option<AnyView> {
    let view = &ranking.view;
    let gaps: Vec<_> = all.iter().filter(|gap| is_wanted(gap)).collect();
    let by_gain = |a: &&Gap, b: &&Gap| a.difference.mean.total_cmp(&b.difference.mean);
    let widest = gaps.iter().copied().max_by(by_gain)?;
    let names = [&widest.with_source, &widest.without_source].map(|id| name(board, id));
    let detail = difference_view(widest.difference, names);
    let chart = by_system(board, ranking, widest);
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
        "One model, asked with the code in its prompt and without it. A model that recites the textbook gains nothing. {}.",
        text::view_label(board.id, view.variant, view.pick)
    );
    let section = view! {
        <Section id="source-gap" title="Does it read the source?">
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

fn by_system(board: &Board, ranking: &Ranking, gap: &Gap) -> Option<AnyView> {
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
    Some(dumbbell(
        "The gain on each system",
        "Overall score without the code in the prompt, and with it.",
        ["System", "Without the source", "With the source"],
        &pairs.collect::<Vec<_>>(),
    ))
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
    [link(page, name(board, &gap.with_source))]
        .into_iter()
        .chain(figures.map(IntoAny::into_any))
        .collect()
}
