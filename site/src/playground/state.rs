//! What the parts of the playground share, and how the query chooses the draft and the task.

use leptos::prelude::*;
use submission::Submission;

use super::data::{PlaygroundData, TaskLabel};
use super::draft::Draft;
use super::scorer::Scorer;
use super::storage;
use crate::shared::address;
use crate::shared::query::{Query, Url};
use crate::shared::remote::Remote;

#[derive(Clone, Copy)]
pub(super) struct Playground {
    pub(super) url: Url,
    pub(super) data: StoredValue<PlaygroundData>,
    /// The key of the spec that the reader started from, which is empty for their own.
    pub(super) origin: Memo<String>,
    pub(super) original: Remote<Submission>,
    /// Where the draft is stored.
    pub(super) slot: Memo<String>,
    pub(super) task: Memo<TaskLabel>,
    pub(super) draft: Draft,
    pub(super) scorer: Scorer,
    /// Whether the reader has asked for scores that are not yet under way.
    wants_scores: RwSignal<bool>,
}

impl Playground {
    pub(super) fn new(data: PlaygroundData) -> Self {
        let (url, data) = (Url::new(Query::default()), StoredValue::new(data));
        let (origin, system) = (url.key("spec"), url.key("system"));
        let picked = Memo::new(move |_| data.read_value().task(&system.read()).cloned());
        let label = Memo::new(move |_| data.read_value().catalogue.spec(&origin.read()).cloned());
        let original =
            Remote::new(move || Vec::from_iter(label.get().map(|it| address::spec_data(&it.key))));
        let slot = Memo::new(move |_| match picked.get() {
            Some(task) if origin.read().is_empty() => task.slot(),
            _ => origin.get(),
        });
        // Choosing a system keeps what was written before any was chosen, unless it is another's.
        let inherited = move || {
            let (task, unassigned) = (
                picked.get().filter(|_| origin.read().is_empty())?,
                storage::load("")?,
            );
            let fits = data
                .read_value()
                .task_named_in(&unassigned.spec)
                .is_none_or(|named| named.module == task.module);
            fits.then_some(unassigned)
        };
        let draft = Draft::new(slot, original, inherited);
        let task = Memo::new(move |_| {
            let data = data.read_value();
            let implied = || {
                let of_origin = label.get().and_then(|label| data.task(&label.system.id));
                of_origin
                    .or_else(|| data.task_named_in(&draft.files.read().spec))
                    .or(data.tasks.first())
            };
            picked
                .get()
                .or_else(|| implied().cloned())
                .unwrap_or_default()
        });
        let (scorer, wants_scores) = (Scorer::new(draft), RwSignal::new(false));
        // Score may be pressed while the spec to start from is still on its way.
        Effect::new(move || {
            let is_awaited =
                label.read().is_some() && draft.files.read().spec.is_empty() && !draft.is_edited();
            if wants_scores.get() && !is_awaited {
                wants_scores.set(false);
                untrack(|| scorer.start(task.get()));
            }
        });
        Self {
            url,
            data,
            origin,
            original,
            slot,
            task,
            draft,
            scorer,
            wants_scores,
        }
    }

    pub(super) fn score(self) {
        self.wants_scores.set(true);
    }

    /// A key of the query that names nothing: what it should name, and its value.
    pub(super) fn unknown(self) -> Option<(&'static str, String)> {
        let (data, spec) = (self.data.read_value(), self.origin.get());
        let system = self.url.with(|query| query.get("system").to_owned());
        if !spec.is_empty() && data.catalogue.spec(&spec).is_none() {
            return Some(("spec", spec));
        }
        (!system.is_empty() && data.task(&system).is_none()).then_some(("system", system))
    }
}
