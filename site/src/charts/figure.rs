//! The frame of a chart.

use leptos::prelude::*;

use super::canvas::standalone;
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
    let file = standalone(&svg, title, &caption);
    let href = format!(
        "data:image/svg+xml;charset=utf-8,{}",
        file.replace('%', "%25").replace('#', "%23")
    );
    let name = format!("sysmobench-{}.svg", title.to_lowercase().replace(' ', "-"));
    view! {
        <figure class="chart">
            <figcaption><b>{title}</b><span>{caption}</span></figcaption>
            <div inner_html=svg></div>
            <a class="download" href=href download=name aria-label=format!("Download SVG: {title}")>"Download SVG"</a>
            <details><summary>"As a table"</summary><Table label=title columns=columns(headings) rows /></details>
        </figure>
    }
    .into_any()
}

/// Stands for a chart that has nothing to show.
#[component]
pub(super) fn EmptyFigure(title: &'static str, why: &'static str) -> AnyView {
    view! { <figure class="chart"><figcaption><b>{title}</b><span>{why}</span></figcaption></figure> }
        .into_any()
}
