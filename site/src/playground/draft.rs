//! The text being edited. Each spec that the reader starts from has its own draft in the
//! browser's storage, so opening a cell never overwrites other work.

use leptos::prelude::*;
use submission::Submission;

use crate::shared::remote::Remote;

#[derive(Clone, Copy)]
pub(super) struct Draft {
    pub(super) files: RwSignal<Submission>,
    /// Whether the last edit reached the storage, which may be blocked or full.
    pub(super) is_kept: RwSignal<bool>,
    origin: Memo<String>,
    original: Remote<Submission>,
}

impl Draft {
    pub(super) fn new(origin: Memo<String>, original: Remote<Submission>) -> Self {
        let draft = Self {
            files: RwSignal::default(),
            is_kept: RwSignal::new(true),
            origin,
            original,
        };
        Effect::new(move || {
            draft
                .files
                .set(draft.stored().unwrap_or_else(|| draft.unedited()))
        });
        draft
    }

    /// The key holds the version of the stored format, so no release reads or overwrites another's.
    fn key(self) -> String {
        format!("sysmobench:draft:1:{}", self.origin.get())
    }

    fn stored(self) -> Option<Submission> {
        let key = self.key();
        serde_json::from_str(&storage()?.get_item(&key).ok()??).ok()
    }

    fn unedited(self) -> Submission {
        self.original.get().as_deref().cloned().unwrap_or_default()
    }

    pub(super) fn edit(self, change: impl FnOnce(&mut Submission)) {
        self.files.update(change);
        let text = serde_json::to_string(&*self.files.read_untracked()).ok();
        let write = |(storage, text): (web_sys::Storage, String)| {
            storage.set_item(&self.key(), &text).is_ok()
        };
        self.is_kept.set(storage().zip(text).is_some_and(write));
    }

    pub(super) fn discard(self) {
        if let Some(storage) = storage() {
            let _ = storage.remove_item(&self.key());
        }
        self.files.set(self.unedited());
    }
}

fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}
