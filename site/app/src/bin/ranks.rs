//! The bundle of the leaderboard's table and controls.
//! `assets/start.js` calls `start` once the page's data has arrived.

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn start(view: &str, data: &str) -> Result<(), String> {
    site::start_ranks(view, data)
}

fn main() {}
