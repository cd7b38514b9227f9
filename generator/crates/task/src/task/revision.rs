//! A short hash of all in a task that affects scores, so that a result can say what it was scored
//! against. Prose, layout, comments, examples and mutants leave it as it is.

use std::collections::BTreeMap;

use serde_json::Value as Json;
use sha2::{Digest, Sha256};

use crate::fork::{FORK_FILE, PATCHES_FILE, RECORDING_FILE};
use crate::trace::is_trace;
use crate::{manifest, properties, yaml};

/// The keys of `task.yaml` that no score depends on; `*` stands for any name or position. A key
/// that is not listed counts, so that a new one cannot be forgotten.
const MANIFEST_PROSE: &[&str] = &[
    "name",
    "description",
    "system_type",
    "language",
    "public",
    "repository",
    "source_files",
    "textbook_gap",
    "trace_origin",
    "chart",
    "scenarios.*.description",
    "contract.constants.*.meaning",
    "contract.variables.*.meaning",
    "contract.actions.*.call",
    "contract.actions.*.source",
    "contract.actions.*.all_windows",
    "contract.actions.*.parameters.*.meaning",
    "contract.actions.*.forbidden.*.reason",
    "contract.actions.*.forbidden.*.source",
    "contract.actions.*.out_of_scope.*.reason",
    "contract.actions.*.out_of_scope.*.source",
];

/// The same for `invariants.yaml`.
const PROPERTIES_PROSE: &[&str] = &[
    "invariants.*.natural_language",
    "templates.*.natural_language",
    "templates.*.formal_description",
    "templates.*.tla_example",
];

/// The same for a patch. Its edits of the source count through the traces.
const PATCH_PROSE: &[&str] = &[
    "original",
    "patched",
    "fixed_in",
    "source",
    "excludes",
    "forbidden.*.*.reason",
    "forbidden.*.*.source",
    "invariants.*.natural_language",
];

/// The revision of the task that has these files: 12 hexadecimal digits. No trace is parsed.
pub fn revision(files: &BTreeMap<String, String>) -> String {
    let mut hash = Hash::default();
    for (file, text) in files {
        if file == manifest::FILE {
            hash.yaml(file, text, MANIFEST_PROSE);
        } else if file == properties::FILE {
            hash.yaml(file, text, PROPERTIES_PROSE);
        } else if file == RECORDING_FILE {
            hash.yaml(file, text, &["source"]);
        } else if file == FORK_FILE {
            hash.patches(text, files.get(PATCHES_FILE).map_or("", String::as_str));
        } else if file.starts_with("reference/")
            && [".tla", ".cfg"].iter().any(|end| file.ends_with(end))
        {
            hash.code(file, text);
        } else if is_trace(file, "traces/") {
            let name = file.rsplit('/').next().unwrap_or(file);
            let starts = [properties::FILE, RECORDING_FILE].map(|file| files.get(file));
            let is_cited = starts.iter().flatten().any(|text| text.contains(name));
            hash.trace(file, text, is_cited);
        }
    }
    hash.finish()
}

/// The revision of a task whose traces were replaced by those among `files`.
pub(super) fn with_traces(revision: &str, files: &BTreeMap<String, String>) -> String {
    let mut hash = Hash::default();
    hash.add(revision);
    for (file, text) in files.iter().filter(|(file, _)| is_trace(file, "")) {
        hash.trace(file, text, false);
    }
    hash.finish()
}

#[derive(Default)]
struct Hash(Sha256);

impl Hash {
    fn yaml(&mut self, file: &str, text: &str, prose: &[&str]) {
        self.add(file);
        let Ok(mut content) = yaml::parse::<Json>(file, text) else {
            return self.add(text);
        };
        for path in prose {
            remove(&mut content, path);
        }
        self.add(&content.to_string());
    }

    /// The patches that a fork has, of all its system's.
    fn patches(&mut self, fork: &str, patches: &str) {
        let list = |text| match yaml::parse::<Json>(FORK_FILE, text) {
            Ok(content) => content["patches"].as_array().cloned().unwrap_or_default(),
            Err(_) => Vec::new(),
        };
        let ids = list(fork);
        for mut patch in list(patches)
            .into_iter()
            .filter(|patch| ids.contains(&patch["id"]))
        {
            PATCH_PROSE.iter().for_each(|path| remove(&mut patch, path));
            self.add(&patch.to_string());
        }
    }

    /// Each token with its column, since bullets are read by their alignment.
    fn code(&mut self, file: &str, text: &str) {
        self.add(file);
        for token in tla_syntax::lexemes(text) {
            self.add(token.text);
            self.0.update(token.column.to_le_bytes());
        }
    }

    /// Blank lines count only where a search names its starting point by the number of a line.
    fn trace(&mut self, file: &str, text: &str, is_cited: bool) {
        self.add(file);
        let lines = (1u32..).zip(text.lines().map(str::trim));
        for (number, line) in lines.filter(|(_, line)| !line.is_empty()) {
            self.add(line);
            if is_cited {
                self.0.update(number.to_le_bytes());
            }
        }
    }

    fn add(&mut self, text: &str) {
        self.0.update((text.len() as u64).to_le_bytes());
        self.0.update(text);
    }

    fn finish(self) -> String {
        format!("{:x}", self.0.finalize())[..12].to_owned()
    }
}

/// Removes the keys at a dotted path.
fn remove(json: &mut Json, path: &str) {
    match (json, path.split_once('.')) {
        (Json::Object(fields), None) => {
            fields.shift_remove(path);
        }
        (Json::Object(fields), Some((step, rest))) => {
            let inside = fields
                .iter_mut()
                .filter(|(key, _)| step == "*" || step == *key);
            inside.for_each(|(_, field)| remove(field, rest));
        }
        (Json::Array(items), Some(("*", rest))) => {
            items.iter_mut().for_each(|item| remove(item, rest));
        }
        _ => {}
    }
}
