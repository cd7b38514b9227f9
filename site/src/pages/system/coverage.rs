//! How much of each action the traces cover, and which entries get it wrong.

use std::cmp::Reverse;

use board::{ActionCard, SystemCard};
use leptos::prelude::*;

use crate::evidence::finding_id;
use crate::findings::Row;
use crate::pages::cell::Tallies;
use crate::shared::address::{self, Root};
use crate::shared::text::{self, grouped};
use crate::shared::widgets::{Bar, Link, Table, columns};

/// The actions, from the one that most entries get wrong.
#[component]
pub(super) fn Coverage<'a>(
    root: Root,
    card: &'a SystemCard,
    tallies: &'a Tallies,
    findings: &'a [Row<'a>],
) -> AnyView {
    let tally = |action: &ActionCard| {
        tallies
            .get(&(card.id.clone(), action.name.clone()))
            .cloned()
            .unwrap_or_default()
    };
    let mut actions: Vec<_> = card
        .actions
        .iter()
        .map(|action| (action, tally(action)))
        .collect();
    actions.sort_by_key(|(_, tally)| Reverse(tally.wrong.len()));
    let rows = actions.into_iter().map(|(action, tally)| {
        let (wrong, judged) = (tally.wrong.len(), tally.judged);
        let score = (judged > 0).then(|| wrong as f64 / judged as f64);
        let share = score.map_or(text::DASH.to_owned(), |_| format!("{wrong} of {judged}"));
        let first = finding_id(&action.name, 0);
        let entries = tally.wrong.into_iter().map(|(key, name)| {
            let has_finding = findings
                .iter()
                .any(|(spec, fault)| spec.key == key && fault.anchor == first);
            let anchor = if has_finding { &first } else { "p3" };
            view! { <Link href=root.to(&format!("{}#{anchor}", address::run(&key))) text=name /> }
                .into_any()
        });
        vec![
            view! { <code>{action.name.clone()}</code> }.into_any(),
            view! { <span class="gauge loss">{share}<Bar score /></span> }.into_any(),
            view! { <span class="links">{entries.collect_view()}</span> }.into_any(),
            grouped(action.windows.into()).into_any(),
            grouped(action.distinct_windows.into()).into_any(),
            action.forbidden.len().into_any(),
        ]
    });
    let columns = columns(&[
        "Action",
        "#Entries wrong",
        "Who",
        "#Windows",
        "#Distinct",
        "#Forbidden steps",
    ]);
    view! { <Table label="Trace coverage" columns rows=rows.collect() /> }.into_any()
}
