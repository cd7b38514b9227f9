//! Recognises the original benchmark's windows, and says what they lack to be traces.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use crate::error::quoted;

/// Why a file whose first line is no header is not a trace.
pub(super) fn explain_headless_trace(text: &str) -> String {
    window_needs(text).unwrap_or_else(|| {
        "the first line must be a header, with `format`, `system`, `source`, `seed`, `constants` and `state`".to_owned()
    })
}

/// Describes upstream's windows: pairs of states, or a stream of snapshots.
pub(crate) fn window_needs(text: &str) -> Option<String> {
    let (mut count, mut actions, mut variables) = (0, BTreeSet::new(), BTreeSet::new());
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let window: Json = serde_json::from_str(line).ok()?;
        let state = window
            .get("post_state")
            .or(window.get("state"))?
            .as_object()?;
        if window.get("args").is_some() || window.get("system").is_some() {
            return None;
        }
        for (key, value) in state {
            // Some files key the state by node first.
            match value.as_object().filter(|_| key.parse::<u32>().is_ok()) {
                Some(node) => variables.extend(node.keys().cloned()),
                None => variables.extend([key.clone()]),
            }
        }
        let action = window.get("action").or(window.get("event"));
        actions.extend(action.and_then(Json::as_str).map(str::to_owned));
        count += 1;
    }
    Some(format!(
        "{count} windows of the original benchmark, for {} over {}. A trace needs a header, and whole runs from the initial state with each call's arguments",
        quoted(actions),
        quoted(variables)
    ))
}
