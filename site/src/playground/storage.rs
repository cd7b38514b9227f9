//! Drafts in the browser's storage. A draft has a slot: the key of the spec that it started from,
//! `own/<system>`, or the empty one for the reader's own spec before a system is chosen.
//!
//! Every tab keeps its own copy, so another tab never changes what it shows. The shared copy is
//! that of the last edit, and a draft that it would overwrite is put aside first.

use serde::Serialize;
use serde::de::DeserializeOwned;
use submission::Submission;
use web_sys::Storage;

/// The oldest drafts of a slot that were put aside make way after this many.
const MOST_ASIDE: usize = 20;

/// Keys hold the version of the stored format, so no release reads or overwrites another's.
fn draft_key(slot: &str) -> String {
    format!("sysmobench:draft:1:{slot}")
}

fn aside_key(slot: &str) -> String {
    format!("sysmobench:earlier:1:{slot}")
}

fn shared() -> Option<Storage> {
    leptos::prelude::window().local_storage().ok()?
}

fn of_tab() -> Option<Storage> {
    leptos::prelude::window().session_storage().ok()?
}

fn read<T: DeserializeOwned>(storage: Option<Storage>, key: &str) -> Option<T> {
    serde_json::from_str(&storage?.get_item(key).ok()??).ok()
}

/// Gives nothing if the storage is blocked or full.
fn write(storage: Option<Storage>, key: &str, value: &impl Serialize) -> Option<()> {
    storage?
        .set_item(key, &serde_json::to_string(value).ok()?)
        .ok()
}

pub(super) fn load(slot: &str) -> Option<Submission> {
    let key = draft_key(slot);
    read(of_tab(), &key).or_else(|| read(shared(), &key))
}

/// Returns whether the draft will outlast the tab.
pub(super) fn save(slot: &str, files: &Submission) -> bool {
    let key = draft_key(slot);
    let last: Option<Submission> = read(shared(), &key);
    if let Some(anothers) = last.filter(|last| Some(last) != read(of_tab(), &key).as_ref()) {
        put_aside(slot, &anothers);
    }
    write(of_tab(), &key, files);
    write(shared(), &key, files).is_some()
}

/// The drafts that were put aside, the latest first.
pub(super) fn aside(slot: &str) -> Vec<Submission> {
    read(shared(), &aside_key(slot)).unwrap_or_default()
}

pub(super) fn put_aside(slot: &str, files: &Submission) {
    if *files != Submission::default() {
        let others = aside(slot).into_iter().filter(|other| other != files);
        let all = [files.clone()].into_iter().chain(others).take(MOST_ASIDE);
        write(shared(), &aside_key(slot), &Vec::from_iter(all));
    }
}
