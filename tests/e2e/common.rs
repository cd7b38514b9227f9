//! What most tests start from and look at: the spinlock, and the evaluated board.

use e2e::{Sandbox, root};
use serde_json::Value;

pub(crate) const BOARD: &str = "out/boards/evaluated";

/// A sandbox whose board has the spinlock, and none of the built-in entries.
pub(crate) fn spin_only() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "data/settings.yaml",
        "format: 1\nhide_builtin_entries: true\nsystems: [spin]\n",
    );
    sandbox
}

/// The spinlock's reference, which earns full marks.
pub(crate) fn spin_reference() -> String {
    std::fs::read_to_string(root().join("data/systems/spin/reference/spin.tla")).unwrap()
}

/// The item of a list in the evaluated board's `data.json` that has this value at `key`.
pub(crate) fn find(sandbox: &Sandbox, list: &str, key: &str, value: &str) -> Value {
    let data = sandbox.json(&format!("{BOARD}/data.json"));
    let found = data[list]
        .as_array()
        .unwrap()
        .iter()
        .find(|item| item[key] == value);
    found.cloned().unwrap_or_default()
}

pub(crate) fn standing(sandbox: &Sandbox, entry: &str) -> Value {
    find(sandbox, "entries", "id", entry)
}
