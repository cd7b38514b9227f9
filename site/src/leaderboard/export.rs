//! Downloads the view as CSV or JSON, or copies it as a Markdown or LaTeX table.

use board::{Format, Group};

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::standings::Standings;
use crate::shared::download::download;

const FORMATS: [(Format, &str, &str); 4] = [
    (Format::Csv, "csv", "Download CSV"),
    (Format::Json, "json", "Download JSON"),
    (Format::Markdown, "md", "Copy Markdown"),
    (Format::Latex, "tex", "Copy LaTeX"),
];

#[component]
pub(super) fn ExportBar(standings: Standings) -> impl IntoView {
    let status = RwSignal::new("");
    let buttons = FORMATS.map(|(format, extension, label)| {
        let export = move |_| {
            spawn_local(async move { status.set(export(standings, format, extension).await) })
        };
        view! { <button type="button" value=extension on:click=export>{label}</button> }
    });
    view! {
        <div class="export needs-js" role="group" aria-labelledby="export-label">
            <b id="export-label">"Take this view"</b>
            {buttons}
            <span role="status">{status}</span>
        </div>
    }
}

/// Says what became of the table. One that cannot be copied is downloaded.
async fn export(standings: Standings, format: Format, extension: &str) -> &'static str {
    let (board, ranking) = (
        standings.selection.board(),
        standings.selection.ranking.get(),
    );
    let mut rows = standings.arrange(&board, &ranking);
    let is_folded = matches!(document().query_selector("#unranked[open]"), Ok(None));
    rows.retain(|row| !(is_folded && matches!(row.group, Group::Unranked(_))));
    let text = ranking.export(&board, &rows, format);
    let is_for_pasting = matches!(format, Format::Markdown | Format::Latex);
    if is_for_pasting && copy(&text).await {
        return "Copied.";
    }
    let (board, variant) = (board.id.as_str(), ranking.view.variant.as_str());
    match download(&format!("sysmobench-{board}-{variant}.{extension}"), &text) {
        Some(()) if is_for_pasting => {
            "The clipboard is closed to this page, so the table was downloaded."
        }
        Some(()) => "Downloaded.",
        None => "The browser refused the download.",
    }
}

async fn copy(text: &str) -> bool {
    // Only a secure page has a clipboard.
    window().is_secure_context()
        && window()
            .navigator()
            .clipboard()
            .write_text(text)
            .await
            .is_ok()
}
