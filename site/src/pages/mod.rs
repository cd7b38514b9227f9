//! Renders every page and data file of the site. A cell's files are made apart from the rest, so
//! that no evidence has to stay in memory.

mod cell;
mod citation;
mod contribute;
mod entry;
mod file;
mod layout;
mod manual;
mod method;
mod not_found;
mod patch;
mod site;
mod system;
mod texts;
mod tools;

use std::io;

use board::BoardId;

pub use cell::CellIndex;
pub use cell::CellPages;
pub use citation::Revisions;
pub use file::{File, Folder};
pub use layout::Setup;
pub use manual::{Manual, ManualPage};
pub use site::Site;

impl Site<'_> {
    /// Writes the pages one at a time. `base_path` is where the site is served, which only the 404
    /// page needs to know, since it answers at any address.
    pub fn write(
        &self,
        folder: &dyn Folder,
        manual: &Manual,
        revisions: &Revisions,
        base_path: Option<&str>,
    ) -> io::Result<()> {
        texts::write_search_data(folder, &self.catalogue)?;
        self.write_tools(folder)?;
        let models = self.boards.iter().flat_map(|board| self.entry_pages(board));
        (self.published_cells().flat_map(CellPages::files))
            .chain(models)
            .chain(self.system_pages())
            .chain(self.manual_pages(manual))
            .chain([self.method_page(manual)])
            .chain([
                self.contribute_page(revisions),
                self.not_found_page(base_path),
            ])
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
                    setup: self.setup,
                })
            })
        })
    }
}
