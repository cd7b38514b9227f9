//! The bundle of Compare, and of the charts and exports under the leaderboard.
//! `assets/start.js` calls `start` once the page's data has arrived.

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn start(view: &str, data: &str) -> Result<(), String> {
    site::start_figures(view, data)
}

fn main() {}
