//! Writes the site: each cell's pages as soon as it is scored, and the rest once the ranks are known.

mod assets;
mod manual;

use std::fs;
use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use board::Board;
use serde::Serialize;
use site::{CellIndex, CellPages, File, Revisions, Setup};
use task::fork::PATCHES_FILE;

use crate::scoring::{CellEvidence, Evaluation};
use crate::store::files::write_new;
use crate::terminal::exit::fault;
use assets::App;

/// A site in the making. Serialised, it is what every page depends on besides its content.
#[derive(Serialize)]
pub(crate) struct Site {
    app_hashes: Vec<String>,
    repository: Option<String>,
    #[serde(skip)]
    app: App,
    #[serde(skip)]
    cells: Mutex<CellIndex>,
}

impl Site {
    /// `bundle` is the folder of the app, if the built-in one is not wanted.
    pub(crate) fn new(bundle: Option<&Path>, repository: Option<&str>) -> Result<Self> {
        let app = App::read(bundle)?;
        Ok(Self {
            app_hashes: app.hashes(),
            repository: repository.map(String::from),
            app,
            cells: Mutex::default(),
        })
    }

    /// Says how to get the app, if the site lacks it.
    pub(crate) fn note_what_is_missing(&self) {
        if !self.is_interactive() {
            let remedy = match cfg!(debug_assertions) {
                false => {
                    "`rustup target add wasm32-unknown-unknown`, then `cargo install` again with `--force`"
                }
                true => "`cargo xtask serve`",
            };
            eprintln!(
                "note: the site reads in full but has no sliders or playground; to add them, run {remedy}"
            );
        }
    }

    /// A cell's pages and their data, as paths and texts.
    pub(crate) fn cell_files<'a>(
        &'a self,
        evidence: &'a CellEvidence,
    ) -> impl Iterator<Item = (String, String)> {
        self.pages_of(evidence)
            .files()
            .map(|file| (file.path, file.text))
    }

    /// Notes a cell for the pages that list them all.
    pub(crate) fn list_cell(&self, evidence: &CellEvidence) {
        self.cells().add(self.pages_of(evidence));
    }

    /// Writes all but the evaluated cells' files, which are in `out` already. `base_path` is where
    /// the site is served, for the 404 page.
    pub(crate) fn write_rest(
        &self,
        out: &Path,
        published: &Board,
        evaluations: &[Evaluation],
        base_path: Option<&str>,
    ) -> Result<()> {
        let tasks = || evaluations.iter().flat_map(|it| &it.tasks);
        for (card, files) in tasks() {
            // A system's patches may be meant for a private fork, and no score of its own needs them.
            let is_scored = |path: &str| {
                !path.starts_with("examples/") && (path != PATCHES_FILE || !card.patches.is_empty())
            };
            let scored = files.iter().filter(|it| is_scored(it.0));
            let file = File::task(&card.id, &scored.map(|it| (&**it.0, &**it.1)).collect());
            write_new(&out.join(file.path), file.text)?;
        }
        for (path, bytes) in manual::attachments() {
            write_new(&out.join(path), bytes)?;
        }
        assets::write(out)?;
        self.app.write(out)?;

        let own = evaluations.iter().map(|it| it.board.clone());
        let boards = Vec::from_iter([published.clone()].into_iter().chain(own));
        let cards = Vec::from_iter(tasks().map(|(card, _)| card.clone()));
        let cells = std::mem::take(&mut *self.cells());
        let site = site::Site::new(&boards, &cards, cells, self.setup());
        let written = site.write(
            &OnDisk(out),
            &manual::read(),
            &revisions(evaluations),
            base_path,
        );
        (written.map_err(fault)).with_context(|| format!("cannot write {}", out.display()))
    }

    fn is_interactive(&self) -> bool {
        !self.app_hashes.is_empty()
    }

    fn setup(&self) -> Setup<'_> {
        Setup {
            interactive: self.is_interactive(),
            repository: self.repository.as_deref(),
        }
    }

    fn cells(&self) -> MutexGuard<'_, CellIndex> {
        self.cells.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn pages_of<'a>(&'a self, evidence: &'a CellEvidence) -> CellPages<'a> {
        CellPages {
            board: evidence.board,
            entry: evidence.entry,
            system: &evidence.system,
            card: evidence.card,
            cell: &evidence.scored.cell,
            specs: &evidence.scored.specs,
            reference: evidence.reference,
            setup: self.setup(),
        }
    }
}

/// One engine scores all of our own boards, of which there is always one.
fn revisions(evaluations: &[Evaluation]) -> Revisions<'_> {
    let tasks = evaluations
        .iter()
        .flat_map(|it| &it.measured.task_revisions);
    Revisions {
        engine: evaluations[0].measured.engine,
        made_by: &evaluations[0].measured.made_by,
        tasks: tasks.map(|(id, revision)| (&**id, &**revision)).collect(),
    }
}

struct OnDisk<'a>(&'a Path);

impl site::Folder for OnDisk<'_> {
    fn read(&self, path: &str) -> io::Result<String> {
        fs::read_to_string(self.0.join(path))
    }

    fn write(&self, file: File) -> io::Result<()> {
        let path = self.0.join(file.path);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, file.text)
    }
}
