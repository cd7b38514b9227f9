//! Brings a pre-rendered page to life from the data that it was rendered with.
//! There are two bundles, so that the leaderboard does not carry the lexer or the diff.

use leptos::prelude::*;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsCast;

use crate::{compare, differ, evidence, explorer, leaderboard, playground};

/// Starts a view of rankings.
pub fn start_ranks(view: &str, data: &str) -> Result<(), String> {
    match view {
        "leaderboard" => hydrate(data, leaderboard::leaderboard_app),
        "compare" => hydrate(data, compare::compare_app),
        _ => Err(format!("no view is called {view}")),
    }
}

/// Starts a view of specs.
pub fn start_specs(view: &str, data: &str) -> Result<(), String> {
    match view {
        "cell" => hydrate(data, evidence::cell_app),
        "explorer" => hydrate(data, explorer::explorer_app),
        "diff" => hydrate(data, differ::differ_app),
        "playground" => hydrate(data, playground::playground_app),
        _ => Err(format!("no view is called {view}")),
    }
}

fn hydrate<T: DeserializeOwned + 'static>(data: &str, app: fn(T) -> AnyView) -> Result<(), String> {
    let data =
        serde_json::from_str(data).map_err(|error| format!("the data is damaged: {error}"))?;
    let parent = document()
        .get_element_by_id("app")
        .ok_or("the page has no #app")?;
    leptos::mount::hydrate_from(parent.unchecked_into(), move || app(data)).forget();
    Ok(())
}
