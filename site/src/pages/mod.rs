//! Renders every page and data file of the site. Cells are added one at a time, so that only one
//! cell's evidence is in memory.

mod cell;
mod contribute;
mod layout;
mod method;
mod model;
mod system;
mod tools;

use std::collections::BTreeMap;

use board::{Board, BoardId, Kind, Report, SystemCard, Variant};
use serde::Serialize;

pub use method::ManualPage;

use crate::address;
use crate::catalogue::{Catalogue, SpecFiles};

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

/// One run of a cell, as written or as repaired, with its report.
pub struct ScoredSpec {
    pub number: u32,
    pub variant: Variant,
    pub spec: String,
    pub config: Option<String>,
    pub binding: Option<String>,
    pub report: Report,
}

/// A site that is being rendered.
pub struct Site<'a> {
    boards: &'a [Board],
    systems: &'a [SystemCard],
    /// Whether the bundles are there. Without them, pages load no script that needs them.
    interactive: bool,
    catalogue: Catalogue,
    /// The files of each spec in the catalogue, by its key.
    specs: BTreeMap<String, SpecFiles>,
    /// By system and action.
    tallies: BTreeMap<(String, String), system::Tally>,
}

impl<'a> Site<'a> {
    pub fn new(boards: &'a [Board], systems: &'a [SystemCard], interactive: bool) -> Self {
        Self {
            boards,
            systems,
            interactive,
            catalogue: Catalogue::default(),
            specs: BTreeMap::new(),
            tallies: BTreeMap::new(),
        }
    }

    /// Renders every cell. `load` gives the specs of an entry on a system of the evaluated board.
    pub fn render_cells<E>(
        &mut self,
        load: impl Fn(&str, &str) -> Result<Vec<ScoredSpec>, E>,
        mut write: impl FnMut(File) -> Result<(), E>,
    ) -> Result<(), E> {
        for board in self.boards {
            // The reference comes first, since the other cells are diffed against it.
            let mut entries: Vec<_> = board.entries.iter().collect();
            entries
                .sort_by_key(|entry| (entry.kind != Kind::Reference, entry.kind == Kind::Control));
            for system in &board.systems {
                for &entry in &entries {
                    let Some(cell) = entry.cell(&system.id) else {
                        continue;
                    };
                    let specs = match board.id {
                        BoardId::Evaluated => load(&entry.id, &system.id)?,
                        BoardId::Published => Vec::new(),
                    };
                    let subject = cell::Subject {
                        board,
                        entry,
                        system,
                        cell,
                        specs: &specs,
                    };
                    self.add_cell(subject)
                        .into_iter()
                        .try_for_each(&mut write)?;
                }
            }
        }
        Ok(())
    }

    /// Every other page, once the cells are rendered. `base_path` is where the site is served,
    /// which only the 404 page needs to know, since it answers at any address.
    pub fn finish(self, manual: &[ManualPage], base_path: Option<&str>) -> Vec<File> {
        let mut files = self.tool_files();
        files.extend(self.model_pages());
        files.extend(self.system_pages());
        files.extend(self.method_pages(manual));
        files.extend([self.contribute_page(), self.not_found_page(base_path)]);
        files
    }

    fn card(&self, system: &str) -> Option<&'a SystemCard> {
        self.systems.iter().find(|card| card.id == system)
    }
}
