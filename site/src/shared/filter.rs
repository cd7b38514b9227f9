//! A drop-down list that narrows a view to one value, or shows all.

use leptos::prelude::*;

use crate::shared::query::Url;
use crate::shared::widgets::{Choices, Picker};

#[derive(Clone, Copy)]
pub(crate) struct Filter {
    url: Url,
    key: &'static str,
    choices: Memo<Choices>,
    /// Empty for all, which is also what a value that is not a choice gives.
    chosen: Memo<String>,
}

impl Filter {
    /// `key` holds the chosen value in the query.
    pub(crate) fn new(
        url: Url,
        key: &'static str,
        values: impl Fn() -> Choices + Send + Sync + 'static,
    ) -> Self {
        let choices = Memo::new(move |_| {
            let mut choices = values();
            choices.insert(0, (String::new(), "All".to_owned()));
            choices
        });
        let asked = url.key(key);
        let chosen = Memo::new(move |_| {
            let asked = asked.get();
            let is_known = choices.read().iter().any(|(value, _)| *value == asked);
            if is_known { asked } else { String::new() }
        });
        Self {
            url,
            key,
            choices,
            chosen,
        }
    }

    pub(crate) fn admits(self, value: &str) -> bool {
        self.chosen
            .with(|chosen| chosen.is_empty() || chosen == value)
    }
}

#[component]
pub(crate) fn FilterPicker(filter: Filter, label: &'static str) -> impl IntoView {
    view! { <Picker url=filter.url label key=filter.key choices=filter.choices chosen=filter.chosen /> }
}
