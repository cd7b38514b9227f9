//! Brings a pre-rendered page to life from the data that it was rendered with.
//! There are three bundles, so that the leaderboard does not wait for charts, the lexer or the diff.

use leptos::prelude::*;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsCast;

use crate::leaderboard::{Figures, Leaderboard};
use crate::{compare, diff, evidence, playground, specs};

/// Starts the leaderboard.
pub fn start_ranks(view: &str, data: &str) -> Result<(), String> {
    match view {
        "leaderboard" => hydrate(view, data, |boards| view! { <Leaderboard boards /> }),
        _ => Err(format!("no view is called {view}")),
    }
}

/// Starts a view that draws charts.
pub fn start_figures(view: &str, data: &str) -> Result<(), String> {
    match view {
        "figures" => hydrate(view, data, |boards| view! { <Figures boards /> }),
        "compare" => hydrate(view, data, compare::compare_app),
        _ => Err(format!("no view is called {view}")),
    }
}

/// Starts a view of specs.
pub fn start_specs(view: &str, data: &str) -> Result<(), String> {
    match view {
        "cell" => hydrate(view, data, evidence::cell_app),
        "explorer" => hydrate(view, data, specs::explorer_app),
        "diff" => hydrate(view, data, diff::differ_app),
        "playground" => hydrate(view, data, playground::playground_app),
        _ => Err(format!("no view is called {view}")),
    }
}

fn hydrate<T: DeserializeOwned + 'static, V: IntoView + 'static>(
    view: &str,
    data: &str,
    app: fn(T) -> V,
) -> Result<(), String> {
    let data =
        serde_json::from_str(data).map_err(|error| format!("the data is damaged: {error}"))?;
    let parent = document()
        .query_selector(&format!("[data-view={view}]"))
        .ok()
        .flatten()
        .ok_or("the page has no place for the view")?;
    leptos::mount::hydrate_from(parent.unchecked_into(), move || app(data)).forget();
    Ok(())
}
