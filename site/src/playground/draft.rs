//! The text being edited. Nothing that the reader wrote is overwritten: it is put aside, from where
//! it can be brought back.

use leptos::prelude::*;
use submission::Submission;

use super::storage;
use crate::shared::remote::Remote;

/// A text with fewer lines is still being typed, and changes wholly with each key.
const FEWEST_LINES: usize = 3;

/// What was just put aside, which the page offers to undo.
#[derive(Clone, PartialEq)]
pub(super) enum Removed {
    Draft(Submission),
    /// The cfg and binding of this submission, whose spec another has replaced.
    Companions(Submission),
}

#[derive(Clone, Copy)]
pub(super) struct Draft {
    pub(super) files: RwSignal<Submission>,
    /// Whether the last edit reached the storage, which may be blocked or full.
    pub(super) is_kept: RwSignal<bool>,
    pub(super) earlier: RwSignal<Vec<Submission>>,
    pub(super) removed: RwSignal<Option<Removed>>,
    slot: Memo<String>,
    /// What the slot holds before any edit.
    unedited: Memo<Submission>,
}

impl Draft {
    /// `inherited` is what a slot without a draft or an original starts from.
    pub(super) fn new(
        slot: Memo<String>,
        original: Remote<Submission>,
        inherited: impl Fn() -> Option<Submission> + 'static,
    ) -> Self {
        let draft = Self {
            files: RwSignal::default(),
            is_kept: RwSignal::new(true),
            earlier: RwSignal::default(),
            removed: RwSignal::default(),
            slot,
            unedited: Memo::new(move |_| original.first().as_deref().cloned().unwrap_or_default()),
        };
        Effect::new(move |shown: Option<String>| {
            let (slot, unedited) = (slot.get(), draft.unedited.get());
            // The original may arrive after the reader has begun to type.
            let is_begun = shown.as_ref() == Some(&slot)
                && *draft.files.read_untracked() != Submission::default();
            if !is_begun {
                draft.files.set(
                    storage::load(&slot)
                        .or_else(|| untrack(&inherited))
                        .unwrap_or(unedited),
                );
                draft.earlier.set(storage::aside(&slot));
                draft.removed.set(None);
            }
            slot
        });
        draft
    }

    pub(super) fn is_edited(self) -> bool {
        *self.files.read() != *self.unedited.read()
    }

    /// An edit that puts another spec in place of the last leaves that one's cfg and binding behind,
    /// since they would cost the new one points.
    pub(super) fn edit(self, change: impl FnOnce(&mut Submission)) {
        let before = self.files.get_untracked();
        let mut after = before.clone();
        change(&mut after);
        if is_another_spec(&before.spec, &after.spec) {
            self.put_aside(&before);
            let config = after
                .config
                .take_if(|it| Some(&*it) == before.config.as_ref());
            let binding = after
                .binding
                .take_if(|it| Some(&*it) == before.binding.as_ref());
            self.removed
                .set(config.or(binding).map(|_| Removed::Companions(before)));
        }
        self.store(after);
    }

    /// An edit that is not typed, and so not undone by the text field.
    pub(super) fn replace(self, change: impl FnOnce(&mut Submission)) {
        self.put_aside(&self.files.get_untracked());
        self.edit(change);
    }

    pub(super) fn restore(self, files: Submission) {
        self.put_aside(&self.files.get_untracked());
        self.removed.set(None);
        self.store(files);
    }

    pub(super) fn discard(self) {
        let discarded = self.files.get_untracked();
        self.restore(self.unedited.get_untracked());
        self.removed.set(Some(Removed::Draft(discarded)));
    }

    pub(super) fn undo(self) {
        match self.removed.get_untracked() {
            Some(Removed::Draft(files)) => self.restore(files),
            Some(Removed::Companions(Submission {
                config, binding, ..
            })) => {
                self.restore(Submission {
                    config,
                    binding,
                    ..self.files.get_untracked()
                });
            }
            None => {}
        }
    }

    fn put_aside(self, files: &Submission) {
        if *files != *self.unedited.read_untracked() {
            storage::put_aside(&self.slot.read_untracked(), files);
        }
    }

    fn store(self, files: Submission) {
        let slot = self.slot.get_untracked();
        self.is_kept.set(storage::save(&slot, &files));
        self.earlier.set(storage::aside(&slot));
        self.files.set(files);
    }
}

/// Whether a spec was replaced whole: it begins and ends otherwise, as a reply does, or fewer than
/// half of its lines are left.
fn is_another_spec(before: &str, after: &str) -> bool {
    let kept: std::collections::HashSet<&str> = after.lines().collect();
    let lines = Vec::from_iter(before.lines().filter(|line| !line.trim().is_empty()));
    let has_other_ends = !after
        .trim_start()
        .starts_with(lines.first().map_or("", |line| line.trim_start()))
        && !after
            .trim_end()
            .ends_with(lines.last().map_or("", |line| line.trim_end()));
    let left = lines.iter().filter(|line| kept.contains(*line)).count();
    lines.len() >= FEWEST_LINES && (has_other_ends || 2 * left < lines.len())
}
