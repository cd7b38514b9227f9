//! The top of a cell's pages: its title, and its scores.

use board::{Marks, Weights};
use leptos::prelude::*;

use super::pages::CellPages;
use crate::pages::layout::{Heading, board_crumb};
use crate::shared::address::{self, Root};
use crate::shared::widgets::ScoreStrip;

#[component]
pub(super) fn CellHeading<'a>(cell: CellPages<'a>, root: Root, lede: String) -> AnyView {
    let CellPages {
        board,
        entry,
        system,
        ..
    } = cell;
    let trail = vec![
        board_crumb(root, board),
        (
            root.to(&address::model(board.as_str(), &entry.id)),
            entry.name.clone(),
        ),
        (root.to(&address::system(&system.id)), system.name.clone()),
    ];
    view! { <Heading title=cell.title() lede trail /> }.into_any()
}

#[component]
pub(super) fn CanonicalScores(marks: Marks, incomplete: bool) -> AnyView {
    let overall = (!incomplete).then(|| marks.scores.overall(Weights::CANONICAL));
    view! { <ScoreStrip overall marks /> }.into_any()
}
