//! What a patch changes in the real code, as a fork's page and the page of a verdict both show it.

use board::{Entry, PatchCard, SourceChange, SystemCard, Variant};
use leptos::prelude::*;

use crate::shared::address::{self, Root, spec_key};
use crate::shared::repository::{CodeLink, Repository};
use crate::shared::widgets::{Link, Prose};

/// `fork` is the card of the fork that has the patch.
#[component]
pub(super) fn PatchChange<'a>(root: Root, fork: &'a SystemCard, patch: &'a PatchCard) -> AnyView {
    let repository = &Repository::of(fork);
    let changes = patch
        .changes
        .iter()
        .map(|change| view! { <Tokens repository change /> });
    let history = patch.fixed_in.as_ref().map(|commit| {
        let name = commit.chars().take(10).collect::<String>();
        let fix = match repository.commit_address(commit) {
            Some(address) => view! { <Link href=address text=name /> }.into_any(),
            None => name.into_any(),
        };
        view! { <p>"The project once had this bug, and fixed it in commit "{fix}"."</p> }
    });
    let reference = address::run(&spec_key(Entry::REFERENCE, &fork.id, 1, Variant::Original));
    let broken = patch.violates.iter().map(|property| {
        let way = view! { <CounterexampleLink root page=&reference property text="The reference’s counterexample" /> };
        view! { <p>"With it, the code breaks "<code>{property.clone()}</code>". "{way}</p> }
    });
    view! {
        <div class="patch">
            <div class="pair">
                <div><p class="eyebrow">"The original"</p><p class="sentence"><Prose text=&patch.original /></p></div>
                <div><p class="eyebrow">"The fork"</p><p class="sentence"><Prose text=&patch.patched /></p></div>
            </div>
            {changes.collect_view()}
            {history}
            {broken.collect_view()}
        </div>
    }
    .into_any()
}

/// A link that opens a property's counterexample on the page of a run.
#[component]
pub(super) fn CounterexampleLink<'a>(
    root: Root,
    page: &'a str,
    property: &'a str,
    text: &'a str,
) -> AnyView {
    let id = format!("counterexample-{property}");
    view! { <Link href=format!("{}#{id}", root.to_view(page, &[(&id, "1")])) text /> }.into_any()
}

/// The changed tokens. The source itself is not stored, so the line is a link to its repository.
#[component]
fn Tokens<'a>(repository: &'a Repository, change: &'a SourceChange) -> AnyView {
    let source = format!("{}:{}", change.file, change.line);
    let tokens = match &change.before {
        Some(before) if change.after.is_empty() => view! { <del class="removed"><code>{before.clone()}</code></del>" is removed" }.into_any(),
        Some(before) => view! {
            <del class="removed"><code>{before.clone()}</code></del>" becomes "<ins class="added"><code>{change.after.clone()}</code></ins>
        }
        .into_any(),
        None if change.last_line == change.line => "The line is removed.".into_any(),
        None => format!("Lines {} to {} are removed.", change.line, change.last_line).into_any(),
    };
    view! { <p class="tokens-changed"><CodeLink repository source=&source /><span>{tokens}</span></p> }.into_any()
}
