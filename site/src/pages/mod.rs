//! Renders every page and data file of the site. A cell's files are made apart from the rest, so
//! that no evidence has to stay in memory.

mod cell;
mod contribute;
mod entry;
mod layout;
mod method;
mod system;
mod texts;
mod tools;

use std::collections::BTreeMap;
use std::io::{self, Write};

use board::{Board, BoardId, SystemCard};
use serde::Serialize;

pub use cell::CellPages;
pub use cell::index::CellIndex;
pub use method::ManualPage;

use crate::shared::address;
use crate::shared::catalogue::Catalogue;

/// A file of the site.
pub struct File {
    /// From the top of the site, with `/` between its parts.
    pub path: String,
    pub text: String,
}

impl File {
    fn json(path: impl Into<String>, data: &impl Serialize) -> Self {
        let text = serde_json::to_string(data).expect("the site's data has only string keys");
        let path = path.into();
        Self { path, text }
    }

    /// What the playground needs to score a spec on a system: the files of its task, by path.
    pub fn task(system: &str, files: &BTreeMap<&str, &str>) -> Self {
        Self::json(address::task_data(system), files)
    }
}

/// The folder that the site is written in. It holds the evaluated cells' files already.
pub trait Folder {
    fn read(&self, path: &str) -> io::Result<String>;
    fn create(&self, path: &str) -> io::Result<impl Write>;

    fn write(&self, file: File) -> io::Result<()> {
        self.create(&file.path)?.write_all(file.text.as_bytes())
    }
}

/// All of the site but the evaluated cells.
pub struct Site<'a> {
    boards: &'a [Board],
    systems: &'a [SystemCard],
    /// Whether the bundles are there. Without them, pages load no script that needs them.
    interactive: bool,
    catalogue: Catalogue,
    tallies: cell::index::Tallies,
}

impl<'a> Site<'a> {
    pub fn new(
        boards: &'a [Board],
        systems: &'a [SystemCard],
        cells: CellIndex,
        interactive: bool,
    ) -> Self {
        let evaluated = boards.iter().find(|board| board.id == BoardId::Evaluated);
        let (catalogue, tallies) = cells.finish(evaluated);
        Self {
            boards,
            systems,
            interactive,
            catalogue,
            tallies,
        }
    }

    /// Writes the pages one at a time. `base_path` is where the site is served, which only the 404
    /// page needs to know, since it answers at any address.
    pub fn write(
        &self,
        folder: &impl Folder,
        manual: &[ManualPage],
        base_path: Option<&str>,
    ) -> io::Result<()> {
        texts::write_search_data(folder, &self.catalogue)?;
        self.write_tools(folder)?;
        let models = self.boards.iter().flat_map(|board| self.model_pages(board));
        (self.published_cells().flat_map(CellPages::files))
            .chain(models)
            .chain(self.system_pages())
            .chain(self.method_pages(manual))
            .chain([self.contribute_page(), self.not_found_page(base_path)])
            .try_for_each(|file| folder.write(file))
    }

    fn published_cells(&self) -> impl Iterator<Item = CellPages<'_>> {
        let boards = self.boards.iter().filter(|it| it.id == BoardId::Published);
        let rows = boards.flat_map(|board| board.entries.iter().map(move |entry| (board, entry)));
        rows.flat_map(move |(board, entry)| {
            board.systems.iter().filter_map(move |system| {
                Some(CellPages {
                    board: board.id,
                    entry,
                    system,
                    card: self.card(&system.id),
                    cell: entry.cell(&system.id)?,
                    specs: &[],
                    reference: None,
                    interactive: self.interactive,
                })
            })
        })
    }

    fn card(&self, system: &str) -> Option<&'a SystemCard> {
        self.systems.iter().find(|card| card.id == system)
    }
}
