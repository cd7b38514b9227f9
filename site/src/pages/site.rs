//! What the pages outside the evaluated cells are made from.

use board::{Board, SystemCard};
use leptos::prelude::AnyView;

use super::cell::{CellIndex, Tallies};
use super::file::File;
use super::layout::Page;
use crate::findings::FaultySpec;
use crate::shared::address::Root;
use crate::shared::catalogue::Catalogue;

/// All of the site but the evaluated cells.
pub struct Site<'a> {
    pub(super) boards: &'a [Board],
    pub(super) systems: &'a [SystemCard],
    /// Whether the bundles are there. Without them, pages load no script that needs them.
    pub(super) interactive: bool,
    pub(super) catalogue: Catalogue,
    pub(super) tallies: Tallies,
    pub(super) faulty: Vec<FaultySpec>,
}

impl<'a> Site<'a> {
    pub fn new(
        boards: &'a [Board],
        systems: &'a [SystemCard],
        cells: CellIndex,
        interactive: bool,
    ) -> Self {
        let (catalogue, tallies, faulty) = cells.finish(boards);
        Self {
            boards,
            systems,
            interactive,
            catalogue,
            tallies,
            faulty,
        }
    }

    pub(super) fn card(&self, system: &str) -> Option<&'a SystemCard> {
        self.systems.iter().find(|card| card.id == system)
    }

    pub(super) fn render(&self, page: Page, body: impl FnOnce(Root) -> AnyView) -> File {
        page.render(self.interactive, body)
    }
}
