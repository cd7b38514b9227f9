//! What the pages outside the evaluated cells are made from.

use board::{Board, SystemCard};
use leptos::prelude::AnyView;

use super::cell::{CellIndex, Tallies};
use super::file::File;
use super::layout::{Page, Setup};
use crate::findings::FaultySpec;
use crate::shared::address::Root;
use crate::shared::catalogue::Catalogue;

/// All of the site but the evaluated cells.
pub struct Site<'a> {
    pub(super) boards: &'a [Board],
    pub(super) systems: &'a [SystemCard],
    pub(super) setup: Setup<'a>,
    pub(super) catalogue: Catalogue,
    pub(super) tallies: Tallies,
    pub(super) faulty: Vec<FaultySpec>,
}

impl<'a> Site<'a> {
    pub fn new(
        boards: &'a [Board],
        systems: &'a [SystemCard],
        cells: CellIndex,
        setup: Setup<'a>,
    ) -> Self {
        let (catalogue, tallies, faulty) = cells.finish(boards);
        Self {
            boards,
            systems,
            setup,
            catalogue,
            tallies,
            faulty,
        }
    }

    pub(super) fn card(&self, system: &str) -> Option<&'a SystemCard> {
        self.systems.iter().find(|card| card.id == system)
    }

    pub(super) fn render(&self, page: Page, body: impl FnOnce(Root) -> AnyView) -> File {
        page.render(self.setup, body)
    }
}
