//! How much of each action the traces cover, and how many entries get it wrong.

use std::cmp::Reverse;

use board::{ActionCard, SystemCard};
use leptos::prelude::*;

use crate::pages::cell::Tally;
use crate::pages::site::Site;
use crate::shared::text::{self, grouped};
use crate::shared::widgets::{Bar, Table, columns};

impl Site<'_> {
    /// The actions, from the one that most entries get wrong.
    pub(super) fn coverage(&self, card: &SystemCard) -> AnyView {
        let tally = |action: &ActionCard| {
            self.tallies
                .get(&(card.id.clone(), action.name.clone()))
                .copied()
                .unwrap_or_default()
        };
        let mut actions: Vec<_> = card
            .actions
            .iter()
            .map(|action| (action, tally(action)))
            .collect();
        actions.sort_by_key(|(_, tally)| Reverse(tally.wrong));
        let rows = actions
            .into_iter()
            .map(|(action, Tally { judged, wrong })| {
                let score = (judged > 0).then(|| f64::from(wrong) / f64::from(judged));
                let share = score.map_or(text::DASH.to_owned(), |_| format!("{wrong} of {judged}"));
                vec![
                    view! { <code>{action.name.clone()}</code> }.into_any(),
                    view! { <span class="gauge loss">{share}<Bar score /></span> }.into_any(),
                    grouped(action.windows.into()).into_any(),
                    grouped(action.distinct_windows.into()).into_any(),
                    action.forbidden.len().into_any(),
                ]
            });
        let columns = columns(&[
            "Action",
            "#Entries wrong",
            "#Windows",
            "#Distinct",
            "#Forbidden steps",
        ]);
        view! { <Table label="Trace coverage" columns rows=rows.collect() /> }.into_any()
    }
}
