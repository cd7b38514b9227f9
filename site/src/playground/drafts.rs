//! What the page says of the draft: that it is an edit, what can be undone, and the other drafts.

use leptos::prelude::*;
use submission::Submission;

use super::draft::{Draft, Removed};
use super::state::Playground;
use super::storage;
use crate::shared::address::{self, Root};
use crate::shared::download::download;
use crate::shared::text::counted;
use crate::shared::widgets::Link;

/// Above the editor: that the text is not the spec that the reader asked for, and the last undo.
#[component]
pub(super) fn DraftNotices(playground: Playground) -> AnyView {
    let draft = playground.draft;
    let origin = Memo::new(move |_| {
        let label = playground
            .data
            .read_value()
            .catalogue
            .spec(&playground.origin.read())?
            .clone();
        (playground.original.first().is_some() && draft.is_edited()).then_some(label)
    });
    let edited = move || {
        let label = origin.get()?;
        Some(view! {
            <p id="edited" class="notice">
                <span>{format!("This is your edit of {} on {}, and not that spec itself.", label.entry.name, label.system.name)}</span>
                <button type="button" id="restore" on:click=move |_| draft.discard()>"Discard my edits"</button>
            </p>
        })
    };
    let removed = move || {
        let (what, action) = match draft.removed.get()? {
            Removed::Draft(_) => ("Your edits were discarded.", "Undo"),
            Removed::Companions(_) => (
                "The spec before this one had a cfg or a binding, which is no longer used.",
                "Use it again",
            ),
        };
        Some(
            view! { <p class="notice"><span>{what}</span><button type="button" id="undo" on:click=move |_| draft.undo()>{action}</button></p> },
        )
    };
    view! { <div role="status">{edited}{removed}</div> }.into_any()
}

/// Under the editor.
#[component]
pub(super) fn DraftFooter(playground: Playground) -> AnyView {
    let Playground { draft, task, .. } = playground;
    let advice = move || {
        let kept = match draft.is_kept.get() {
            true => "Your draft is kept in this browser.",
            false => "This browser does not let the page keep your draft, so download it.",
        };
        format!(
            "Name the module {}. Ctrl+Enter scores. {kept}",
            task.read().module
        )
    };
    let save = move |_| {
        let files = draft.files.read_untracked();
        files.named_files(files.module()).for_each(|(name, text)| {
            download(&name, text);
        });
    };
    view! {
        <p class="footnote"><span>{advice}</span><button type="button" id="download" on:click=save>"Download"</button></p>
        <OtherDrafts playground />
        <EarlierDrafts draft />
    }
    .into_any()
}

/// Links to the reader's own drafts for other systems.
#[component]
fn OtherDrafts(playground: Playground) -> AnyView {
    let systems = RwSignal::new(Vec::new());
    Effect::new(move || {
        let (shown, tasks) = (
            playground.slot.get(),
            playground.data.read_value().tasks.clone(),
        );
        let has_draft = |slot: String| {
            slot != shown && storage::load(&slot).is_some_and(|it| !it.spec.is_empty())
        };
        systems.set(Vec::from_iter(
            tasks.into_iter().filter(|task| has_draft(task.slot())),
        ));
    });
    let links = move || {
        let page = |id: &str| Root::default().to_view(address::PLAYGROUND, &[("system", id)]);
        systems
            .get()
            .into_iter()
            .map(|task| view! { <Link href=page(&task.id) text=task.name /> })
            .collect_view()
    };
    view! { <p id="other-drafts" class="links" hidden=move || systems.read().is_empty()>"Your other drafts:"{links}</p> }.into_any()
}

#[component]
fn EarlierDrafts(draft: Draft) -> AnyView {
    let earlier = Memo::new(move |_| draft.earlier.get());
    let item = move |files: Submission| {
        let size = counted(files.spec.chars().count(), "character");
        let name = format!(
            "{}, {}, {size}",
            files.module(),
            counted(files.spec.lines().count(), "line")
        );
        view! { <li><button type="button" class="plain" on:click=move |_| draft.restore(files.clone())>"Bring back "{name}</button></li> }
    };
    view! {
        <details id="earlier" hidden=move || earlier.read().is_empty()>
            <summary>{move || format!("Earlier drafts ({})", earlier.read().len())}</summary>
            <ol>{move || earlier.get().into_iter().map(item).collect_view()}</ol>
        </details>
    }
    .into_any()
}
