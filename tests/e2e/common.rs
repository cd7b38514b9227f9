//! What most tests start from and look at: the spinlock, and the evaluated board.

use std::collections::BTreeMap;

use e2e::{Sandbox, root, text_of};
use serde_json::Value;

pub(crate) const BOARD: &str = "out/boards/evaluated";

/// The spec of an entry's first run, for [`store`].
pub(crate) const SPEC: &str = "run_1/spin.tla";

/// A sandbox whose board has these systems, and none of the built-in entries.
pub(crate) fn with_systems(ids: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let settings = format!("format: 1\nhide_builtin_entries: true\nsystems: [{ids}]\n");
    sandbox.write("data/settings.yaml", settings);
    sandbox
}

pub(crate) fn spin_only() -> Sandbox {
    with_systems("spin")
}

/// Puts a file such as `run_1/spin.tla` into an entry's cell for the spinlock.
pub(crate) fn store(sandbox: &Sandbox, entry: &str, file: &str, text: impl ToString) {
    let path = format!("data/submissions/{entry}/spin/{file}");
    sandbox.write(&path, text.to_string());
}

/// Writes a module with this body, given its path without `.tla`.
pub(crate) fn write_module(sandbox: &Sandbox, path: &str, body: &str) {
    let name = path.rsplit('/').next().unwrap();
    let text = format!("---- MODULE {name} ----\n{body}\n====\n");
    sandbox.write(&format!("{path}.tla"), text);
}

/// Writes a `models.yaml` whose one model, `m`, has these fields.
pub(crate) fn write_model(sandbox: &Sandbox, fields: &str) {
    sandbox.write("models.yaml", format!("models:\n  m: {{{fields}}}\n"));
}

/// The spinlock's reference, which earns full marks.
pub(crate) fn spin_reference() -> String {
    text_of("data/systems/spin/reference/spin.tla")
}

/// The reference, with the first `old` replaced.
#[track_caller]
pub(crate) fn spin_edited(old: &str, new: &str) -> String {
    assert!(spin_reference().contains(old), "no {old:?} to replace");
    spin_reference().replacen(old, new, 1)
}

/// The reference, with this text after `EXTENDS`, and one more conjunct in `Init`.
pub(crate) fn spin_extending(heading: &str, conjunct: &str) -> String {
    let spec = spin_edited("\nInit ==\n", &format!("\nInit ==\n    /\\ {conjunct}\n"));
    spec.replacen("CONSTANT", &format!("EXTENDS {heading}\nCONSTANT"), 1)
}

/// The reference, with one definition that SANY rejects.
pub(crate) fn unparsable() -> String {
    spin_edited("Begin(t, \"drop\")", "Commence(t)")
}

/// The evaluated board's `data.json`.
pub(crate) fn board(sandbox: &Sandbox) -> Value {
    sandbox.json(&format!("{BOARD}/data.json"))
}

/// The item of one of its lists that has this value at `key`.
pub(crate) fn find(sandbox: &Sandbox, list: &str, key: &str, value: &str) -> Value {
    let data = board(sandbox);
    let mut items = data[list].as_array().unwrap().iter();
    let found = items.find(|item| item[key] == value);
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
    sandbox.run("score reply.md --task spin --json").json()
}

/// Some columns of each row of a CSV file. Spaces part the names, and the values.
pub(crate) fn table(sandbox: &Sandbox, path: &str, names: &str) -> Vec<String> {
    let line = |row: csv::Result<BTreeMap<String, String>>| {
        let row = row.unwrap();
        Vec::from_iter(names.split(' ').map(|name| &*row[name])).join(" ")
    };
    let reader = csv::Reader::from_path(sandbox.path(path)).unwrap();
    reader.into_deserialize().map(line).collect()
}
