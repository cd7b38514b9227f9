//! The frame of a chart.

use leptos::prelude::*;

use crate::shared::widgets::{Table, columns};

/// A chart with its title and caption. `headings` and `rows` are its text alternative.
#[component]
pub(super) fn Figure<'a>(
    title: &'static str,
    #[prop(into)] caption: String,
    svg: String,
    headings: &'a [&'a str],
    rows: Vec<Vec<String>>,
) -> AnyView {
    let cells = |row: Vec<String>| row.into_iter().map(IntoAny::into_any).collect();
    let rows = rows.into_iter().map(cells).collect();
    view! {
        <figure class="chart">
            <figcaption><b>{title}</b><span>{caption}</span></figcaption>
            <div inner_html=svg></div>
            <details><summary>"As a table"</summary><Table label=title columns=columns(headings) rows /></details>
        </figure>
    }
    .into_any()
}
