//! The frame of a chart.

use leptos::prelude::*;

use crate::shared::svg;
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
    let download = view! { <DownloadLink title caption=&caption svg=&svg /> }.into_any();
    view! {
        <figure class="chart">
            <figcaption><b>{title}</b><span>{caption}</span></figcaption>
            <div inner_html=svg></div>
            {download}
            <details><summary>"As a table"</summary><Table label=title columns=columns(headings) rows /></details>
        </figure>
    }
    .into_any()
}

/// A link that holds a chart as a file, so that it needs no script.
#[component]
pub(super) fn DownloadLink<'a>(title: &'a str, caption: &'a str, svg: &'a str) -> AnyView {
    let (name, text) = svg::file(svg, title, caption);
    let text = text.replace('%', "%25").replace('#', "%23");
    let href = format!("data:image/svg+xml;charset=utf-8,{text}");
    let label = format!("Download SVG: {title}");
    view! { <a class="download" href=href download=name aria-label=label>"Download SVG"</a> }
        .into_any()
}

/// Stands for a chart that has nothing to show.
#[component]
pub(super) fn EmptyFigure(title: &'static str, why: &'static str) -> AnyView {
    view! { <figure class="chart"><figcaption><b>{title}</b><span>{why}</span></figcaption></figure> }
        .into_any()
}
