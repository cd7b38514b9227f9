//! Charts of a ranking, drawn by plotters as SVG in the theme's colours.
//! Each comes with its figures as text.

mod canvas;
mod difference;
mod dumbbell;
mod heat_map;
mod profile;
mod repair;
mod source_gap;
mod tokens;

use board::{Board, Entry, Ranking, Row};
use leptos::prelude::*;

pub(crate) use difference::difference_view;
use dumbbell::dumbbell;
pub(crate) use heat_map::heat_map;
pub(crate) use profile::phase_profile;
pub(crate) use repair::repair_chart;
pub(crate) use source_gap::{Gaps, gap_section};
pub(crate) use tokens::token_chart;

use crate::shared::address::Root;
use crate::shared::widgets::{Table, columns};

/// The rows that a chart shows, in their order.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) root: Root,
    pub(crate) board: &'a Board,
    pub(crate) ranking: &'a Ranking,
    pub(crate) rows: &'a [&'a Row],
}

impl<'a> Scene<'a> {
    fn entry(self, row: &Row) -> &'a Entry {
        &self.board.entries[row.entry]
    }
}

/// A chart with its title and caption. `table` is its text alternative: headings, then rows.
fn figure(
    title: &'static str,
    caption: String,
    svg: String,
    table: (&[&str], Vec<Vec<String>>),
) -> AnyView {
    let (columns, rows) = (columns(table.0), table.1);
    let cells = |row: Vec<String>| row.into_iter().map(IntoAny::into_any).collect();
    let rows = rows.into_iter().map(cells).collect();
    view! {
        <figure class="chart">
            <figcaption><b>{title}</b><span>{caption}</span></figcaption>
            <div inner_html=svg></div>
            <details><summary>"As a table"</summary><Table label=title columns rows /></details>
        </figure>
    }
    .into_any()
}
