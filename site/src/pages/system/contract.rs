//! What a task asks of a spec: its constants, variables, actions and properties.

use board::{ActionCard, ForbiddenCard, PropertyCard, PropertyKind, SystemCard, Term};
use leptos::prelude::*;

use crate::shared::repository::{CodeLink, Repository};
use crate::shared::widgets::Prose;
use crate::source::Code;

#[component]
pub(super) fn Contract<'a>(card: &'a SystemCard) -> AnyView {
    let terms = |title: &'static str, sign, terms: &[Term]| {
        let terms = terms.iter().map(|term| {
            let about = view! { <p><Prose text=&term.meaning /></p><Code text=format!("{} {sign} {}", term.name, term.tla) /> };
            view! { <TermRow name=&term.name note="" about=about.into_any() /> }.into_any()
        });
        view! { <h3>{title}</h3><div class="terms">{terms.collect_view()}</div> }
    };
    let repository = &Repository::of(card);
    let definitions = Some(card.definitions.clone()).filter(|text| !text.trim().is_empty());
    view! {
        <p class="quiet">{format!("The vocabulary that the module {} must use.", card.module)}</p>
        {terms("Constants", "=", &card.constants)}
        {definitions.map(|text| view! { <h3>"Definitions"</h3><Code text /> })}
        {terms("Observed variables", "\\in", &card.variables)}
        <h3>"Actions"</h3>
        <div class="terms">{card.actions.iter().map(|action| view! { <ActionTerm repository action /> }).collect_view()}</div>
    }
    .into_any()
}

#[component]
fn TermRow<'a>(name: &'a str, note: &'static str, about: AnyView) -> AnyView {
    view! { <div><p><code>{name.to_owned()}</code><small>{note}</small></p><div>{about}</div></div> }.into_any()
}

#[component]
fn ActionTerm<'a>(repository: &'a Repository, action: &'a ActionCard) -> AnyView {
    let parameter = |term: &Term| view! { <li><code>{format!("{} \\in {}", term.name, term.tla)}</code>" "<Prose text=&term.meaning /></li> };
    let forbidden = |step: &ForbiddenCard| view! { <li><b>"Forbidden: "</b><Prose text=&step.reason />" "<CodeLink repository source=&step.source /></li> };
    let source = action
        .source
        .as_ref()
        .map(|source| view! { " "<CodeLink repository source /> });
    let about = view! {
        <p><Prose text=&action.call />{source}</p>
        <ul>{action.parameters.iter().map(parameter).collect_view()}{action.forbidden.iter().map(forbidden).collect_view()}</ul>
    };
    let note = if action.determined {
        "determined"
    } else {
        "several outcomes"
    };
    view! { <TermRow name=&action.name note about=about.into_any() /> }.into_any()
}

#[component]
pub(super) fn PropertyTerm<'a>(property: &'a PropertyCard) -> AnyView {
    let kind = match property.kind {
        PropertyKind::Safety => "safety",
        PropertyKind::Liveness => "liveness",
    };
    let about = view! {
        <p><Prose text=&property.meaning /></p>
        <Code text=property.formula.clone() />
        <p class="quiet">"Witness: "<code>{property.witness.clone()}</code></p>
    };
    view! { <TermRow name=&property.name note=kind about=about.into_any() /> }.into_any()
}
