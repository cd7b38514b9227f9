//! The page of one entry. It is rendered under its board's default view, and drawn again in the
//! browser if its address asks for another.

use board::{Board, View};
use leptos::prelude::*;

use super::file::File;
use super::layout::{Heading, LazyApp, Page, board_crumb};
use super::site::Site;
use crate::entry::{EntryResults, RankedBoard};
use crate::shared::address;

impl Site<'_> {
    pub(super) fn entry_pages(&self, board: &Board) -> impl Iterator<Item = File> {
        let ranked = RankedBoard::new(board, &View::of(board.id));
        board.entries.iter().map(move |entry| {
            let (path, title) = (address::model(board.id.as_str(), &entry.id), &*entry.name);
            let description = format!("The results of {title}, by phase and by system.");
            let page = Page { path: &path, title, description: &description, under: address::LEADERBOARD, has_app: true, ..Page::default() };
            self.render(page, |root| {
                let results = view! { <EntryResults ranked=&ranked id=&entry.id /> };
                let (source, subject) = (root.to(address::BOARDS_DATA), format!("{}/{}", board.id.as_str(), entry.id));
                view! {
                    <Heading title lede="Its results, by phase and by system." trail=vec![board_crumb(root, board.id)] />
                    <LazyApp bundle="figures" name="entry" source subject>{results}</LazyApp>
                }
                .into_any()
            })
        })
    }
}
