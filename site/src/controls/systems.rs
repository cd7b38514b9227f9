//! The chips that choose which systems an entry is ranked on.

use leptos::prelude::*;

use super::selection::Lens;

/// The systems that count. While none is chosen, they all do.
#[component]
pub(crate) fn SystemPanel(lens: Lens) -> AnyView {
    let chips = move || {
        let board = lens.board();
        let systems = board.systems.iter().filter(|system| system.traced);
        systems
            .map(|system| system_chip(lens, system))
            .collect_view()
    };
    let summary = move || {
        let (counted, all) = (
            lens.ranking.read().systems.len(),
            lens.board().systems.len(),
        );
        format!("{counted} of {all} count. Choose some to rank on those alone.")
    };
    view! {
        <fieldset class="panel systems">
            <legend>"Systems"</legend>
            <button type="button" class="plain" on:click=move |_| lens.url.push(&[("systems", "")])>"All"</button>
            <div class="chips">{chips}</div>
            <p class="formula">{summary}</p>
        </fieldset>
    }
    .into_any()
}

fn system_chip(lens: Lens, system: &board::System) -> AnyView {
    let id = StoredValue::new(system.id.clone());
    let is_chosen = move || lens.view.read().systems.contains(&id.read_value());
    let toggle = move |_| {
        let mut chosen = lens.view.get_untracked().systems;
        if is_chosen() {
            chosen.retain(|other| *other != *id.read_value());
        } else {
            chosen.push(id.get_value());
        }
        lens.url.push(&[("systems", &chosen.join(","))]);
    };
    view! {
        <button type="button" value=id.get_value() title=system.name.clone() aria-pressed=move || is_chosen().to_string() on:click=toggle>
            {id.get_value()}
        </button>
    }
    .into_any()
}
