//! The page that answers for any address that has none.

use leptos::prelude::*;

use super::file::File;
use super::layout::{Heading, Page};
use super::site::Site;
use crate::shared::address;
use crate::shared::widgets::Link;

impl Site<'_> {
    pub(super) fn not_found_page(&self, base_path: Option<&str>) -> File {
        let base = base_path.map(|path| format!("{}/", path.trim_end_matches('/')));
        let description = "There is no page at this address. The entry or system may have been renamed or removed.";
        let (path, title) = ("404.html", "Page not found");
        let page = Page {
            path,
            title,
            description,
            base: base.as_deref(),
            ..Page::default()
        };
        let home = base.clone().unwrap_or_default() + address::LEADERBOARD;
        self.render(page, |_| {
            view! { <Heading title lede=description /><p><Link href=home text="Go to the leaderboard" /></p> }
                .into_any()
        })
    }
}
