//! What most tests start from and look at: the spinlock, and the evaluated board.

use std::collections::BTreeMap;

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

/// Chat replies for the spinlock, by name: the project's own, and any more in `SYSMOBENCH_SHARED`.
pub(crate) fn replies() -> BTreeMap<String, String> {
    let shared = std::env::var_os("SYSMOBENCH_SHARED").map(|folder| root().join(folder));
    let folders = [root().join("tests/fixtures")].into_iter().chain(shared);
    let files = folders.flat_map(|folder| e2e::files_under(&folder.join("replies")));
    let named =
        files.map(|(name, bytes)| (name.replace(".md", ""), String::from_utf8(bytes).unwrap()));
    named.collect()
}

/// What `score --json` says of a reply for the spinlock.
pub(crate) fn report_of(reply: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("reply.md", reply);
    sandbox
        .run(&["score", "reply.md", "--task", "spin", "--json"])
        .json()
}

/// Some columns of each row of a CSV file. Spaces part the names, and the values.
pub(crate) fn table(sandbox: &Sandbox, path: &str, names: &str) -> Vec<String> {
    let line = |row: csv::Result<std::collections::BTreeMap<String, String>>| {
        let row = row.unwrap();
        Vec::from_iter(names.split(' ').map(|name| &*row[name])).join(" ")
    };
    let reader = csv::Reader::from_path(sandbox.path(path)).unwrap();
    reader.into_deserialize().map(line).collect()
}
