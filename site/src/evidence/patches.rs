//! A fork's patches: the verdict on each, and the recorded call that decides it.

use board::{Channel, DecidingWindow, Named, PatchReport};
use leptos::prelude::*;

use super::states::{StateTable, call};
use crate::shared::widgets::{PatchMark, Prose};

/// Every patch, each folded to its verdict.
#[component]
pub(super) fn Patches<'a>(patches: &'a [PatchReport], channels: &'a [Channel]) -> Option<AnyView> {
    patches.first()?;
    let item = |report: &'a PatchReport| {
        let (patch, verdict) = (&report.patch, report.verdict);
        view! {
            <details class="finding">
                <summary><h3><PatchMark verdict /><code>{patch.id.clone()}</code>" "<span class="kind">{verdict.name()}</span></h3></summary>
                <div>
                    <p><b>"The original: "</b><Prose text=&patch.original /></p>
                    <p><b>"The fork: "</b><Prose text=&patch.patched /></p>
                    {report.reason.as_deref().map(|reason| view! { <p><Prose text=reason /></p> })}
                    {report.window.as_ref().map(|window| view! { <WindowTable window channels /> })}
                </div>
            </details>
        }
    };
    let items = patches.iter().map(item).collect_view();
    Some(view! { <section id="patches" class="phase"><header><h2>"Patches"</h2></header><div>{items}</div></section> }.into_any())
}

/// The state before the call, and after it in the original, the fork and the spec.
#[component]
pub(crate) fn WindowTable<'a>(window: &'a DecidingWindow, channels: &'a [Channel]) -> AnyView {
    let outcome = |state: &'a Option<Named>, [taken, disabled]: [&'static str; 2]| match state {
        Some(state) => (taken, state),
        None => (disabled, &window.pre),
    };
    let columns = vec![
        ("Before", &window.pre),
        outcome(&window.original, ["The original", "The original (no step)"]),
        outcome(&window.fork, ["The fork", "The fork (no step)"]),
        outcome(&window.spec, ["The spec", "The spec (no step)"]),
    ];
    let origin = format!(" as recorded in {}, line {}", window.trace, window.line);
    let label = format!("Outcomes{origin}");
    view! {
        <p class="call"><code>{call(&window.action, &window.args)}</code><small>{origin}</small></p>
        <div class="scroll" role="group" tabindex="0" aria-label=label><StateTable columns channels=channels.to_vec() reads=&[] shows_unchanged=false /></div>
    }
    .into_any()
}
