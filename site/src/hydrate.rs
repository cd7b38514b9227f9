//! Brings a pre-rendered page to life from the data that it was rendered with.
//! There are three bundles, so that the leaderboard does not wait for charts, the lexer or the diff.

use board::Board;
use leptos::prelude::*;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsCast;

use crate::compare::Compare;
use crate::controls::view_of;
use crate::diff::Diff;
use crate::entry::{EntryResults, RankedBoard};
use crate::evidence::Evidence;
use crate::findings::Findings;
use crate::leaderboard::{Figures, Leaderboard};
use crate::playground::PlaygroundPage;
use crate::shared::query::Query;
use crate::specs::Specs;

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
        "compare" => hydrate(view, data, |boards| view! { <Compare boards /> }),
        "entry" => redraw_entry(data),
        _ => Err(format!("no view is called {view}")),
    }
}

/// Starts a view of specs.
pub fn start_specs(view: &str, data: &str) -> Result<(), String> {
    match view {
        "cell" => hydrate(view, data, |data| view! { <Evidence data /> }),
        "explorer" => hydrate(view, data, |catalogue| view! { <Specs catalogue /> }),
        "findings" => hydrate(view, data, |specs| view! { <Findings specs /> }),
        "diff" => hydrate(view, data, |data| view! { <Diff data /> }),
        "playground" => hydrate(view, data, |data| view! { <PlaygroundPage data /> }),
        _ => Err(format!("no view is called {view}")),
    }
}

fn hydrate<T: DeserializeOwned + 'static, V: IntoView + 'static>(
    view: &str,
    data: &str,
    app: fn(T) -> V,
) -> Result<(), String> {
    let data = parse(data)?;
    leptos::mount::hydrate_from(part(view)?, move || app(data)).forget();
    Ok(())
}

/// Draws an entry's results again, under the view that the address asks for.
fn redraw_entry(data: &str) -> Result<(), String> {
    let (boards, part): (Vec<Board>, _) = (parse(data)?, part("entry")?);
    let subject = part.get_attribute("data-subject").unwrap_or_default();
    let (board, id) = subject.split_once('/').unwrap_or_default();
    let board = boards
        .iter()
        .find(|it| it.id.as_str() == board)
        .ok_or("the data lacks the board")?;
    let ranked = RankedBoard::new(board, &view_of(&Query::current(), board.id));
    let results = view! { <EntryResults ranked=&ranked id /> };
    part.set_text_content(None);
    leptos::mount::mount_to(part, move || results).forget();
    Ok(())
}

fn parse<T: DeserializeOwned>(data: &str) -> Result<T, String> {
    serde_json::from_str(data).map_err(|error| format!("the data is damaged: {error}"))
}

fn part(view: &str) -> Result<web_sys::HtmlElement, String> {
    let part = document()
        .query_selector(&format!("[data-view={view}]"))
        .ok()
        .flatten();
    Ok(part
        .ok_or("the page has no place for the view")?
        .unchecked_into())
}
