//! The chips that choose which systems an entry is ranked on.

use leptos::prelude::*;

use super::selection::Selection;

/// The systems that count. While none is chosen, they all do.
#[component]
pub(crate) fn SystemPanel(selection: Selection) -> impl IntoView {
    let chips = move || {
        let board = selection.board();
        let systems = board.systems.iter().filter(|system| system.traced);
        systems
            .map(|system| view! { <SystemChip selection system=system.clone() /> })
            .collect_view()
    };
    let summary = move || {
        let (counted, all) = (
            selection.ranking.read().systems.len(),
            selection.board().systems.len(),
        );
        format!("{counted} of {all} count. Choose some to rank on those alone.")
    };
    view! {
        <fieldset class="panel systems">
            <legend>"Systems"</legend>
            <button type="button" class="plain" on:click=move |_| selection.url.push(&[("systems", "")])>"All"</button>
            <div class="chips">{chips}</div>
            <p class="formula">{summary}</p>
        </fieldset>
    }
}

#[component]
fn SystemChip(selection: Selection, system: board::System) -> impl IntoView {
    let id = StoredValue::new(system.id);
    let is_chosen = move || selection.view.read().systems.contains(&id.read_value());
    let toggle = move |_| {
        let mut chosen = selection.view.get_untracked().systems;
        if is_chosen() {
            chosen.retain(|other| *other != *id.read_value());
        } else {
            chosen.push(id.get_value());
        }
        selection.url.push(&[("systems", &chosen.join(","))]);
    };
    view! {
        <button type="button" value=id.get_value() title=system.name aria-pressed=move || is_chosen().to_string() on:click=toggle>
            {id.get_value()}
        </button>
    }
}
