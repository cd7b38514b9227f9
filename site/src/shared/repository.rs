//! Links into a system's real code, at the commit that its task is about.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Repository {
    url: String,
    commit: String,
}

impl Repository {
    #[cfg(feature = "ssr")]
    pub(crate) fn of(card: &board::SystemCard) -> Self {
        let url = card
            .repository
            .trim_end_matches('/')
            .trim_end_matches(".git");
        Self {
            url: url.to_owned(),
            commit: card.commit.clone(),
        }
    }

    #[cfg(feature = "ssr")]
    pub(crate) fn commit_address(&self, commit: &str) -> Option<String> {
        let url = &self.url;
        url.starts_with("https://")
            .then(|| format!("{url}/commit/{commit}"))
    }

    /// The address of a `path` or a `path:line`. A task could name any scheme, and only a web
    /// address is made a link.
    fn address(&self, source: &str) -> Option<String> {
        let Self { url, commit } = self;
        let place = source.replacen(':', "#L", 1);
        url.starts_with("https://")
            .then(|| format!("{url}/blob/{commit}/{place}"))
    }
}

/// `source` is a `path` or a `path:line`, of which the folders are not shown.
#[component]
pub(crate) fn CodeLink<'a>(repository: &'a Repository, source: &'a str) -> AnyView {
    let name = source.rsplit('/').next().unwrap_or(source).to_owned();
    match repository.address(source) {
        Some(address) => {
            view! { <a class="real-code" href=address title=source.to_owned()>{name}</a> }
                .into_any()
        }
        None => source.to_owned().into_any(),
    }
}
