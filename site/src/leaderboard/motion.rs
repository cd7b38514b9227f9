//! Slides a row from its old place to its new one. Ranked rows are equally high, so the distance
//! is a number of rows and nothing has to be measured.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::standings::RowKey;
use super::table::row_id;

/// Rows further down than this are out of sight of the controls, and just move.
const MOST_ROWS: usize = 24;

#[wasm_bindgen]
extern "C" {
    /// An element, for the one method that web-sys counts as unstable.
    type Animated;

    #[wasm_bindgen(method)]
    fn animate(this: &Animated, keyframes: &JsValue, options: &JsValue);
}

pub(super) fn slide_rows(rows: Memo<Vec<RowKey>>) {
    Effect::watch(
        move || rows.get(),
        |now, before, _| {
            let Some(before) = before.filter(|_| wants_motion()) else {
                return;
            };
            for (place, key @ (_, entry)) in now.iter().enumerate().take(MOST_ROWS) {
                let from = before.iter().position(|other| other == key);
                if let Some(from) = from.filter(|&from| from != place) {
                    slide(*entry, from as i32 - place as i32);
                }
            }
        },
        false,
    );
}

fn wants_motion() -> bool {
    let query = window().match_media("(prefers-reduced-motion: reduce)");
    !query.ok().flatten().is_some_and(|query| query.matches())
}

fn slide(entry: usize, rows: i32) -> Option<()> {
    let row = document().get_element_by_id(&row_id(entry))?;
    let keyframes = format!(r#"{{"transform": ["translateY({rows}00%)", "translateY(0)"]}}"#);
    // Added to a slide that is under way, a new one starts from where the row is.
    let options = r#"{"duration": 320, "easing": "ease-out", "composite": "add"}"#;
    let [keyframes, options] = [&keyframes, options].map(js_sys::JSON::parse);
    row.unchecked_ref::<Animated>()
        .animate(&keyframes.ok()?, &options.ok()?);
    Some(())
}
