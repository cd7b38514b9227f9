//! Writes the site: each cell's pages as soon as it is scored, and the rest once the ranks are known.

mod assets;
mod manual;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use board::{Board, BoardId};
use site::{CellIndex, CellPages, File};

use crate::evaluation::{Evaluation, Evidence};
use crate::exit::fault;
use crate::files::write_new;
use crate::output::Staging;

/// A site in the making.
pub(crate) struct Site<'a> {
    staging: &'a Staging,
    /// Whether the app is there.
    interactive: bool,
    cells: Mutex<CellIndex>,
}

impl<'a> Site<'a> {
    /// `bundle` is the folder of the app, if the built-in one is not wanted.
    pub(crate) fn begin(staging: &'a Staging, bundle: Option<&Path>) -> Result<Self> {
        Ok(Self {
            staging,
            interactive: assets::write_app(&staging.output(), bundle)?,
            cells: Mutex::default(),
        })
    }

    pub(crate) fn add_cell(&self, evidence: &Evidence) -> Result<()> {
        let pages = CellPages {
            board: BoardId::Evaluated,
            entry: evidence.entry,
            system: &evidence.system,
            card: Some(evidence.card),
            cell: &evidence.scored.cell,
            specs: &evidence.scored.specs,
            reference: evidence.reference,
            interactive: self.interactive,
        };
        self.staging
            .part(&("pages", evidence, self.interactive), |part| {
                pages
                    .files()
                    .try_for_each(|file| part.write(file.path, &file.text))
            })?;
        let mut cells = self.cells.lock().unwrap_or_else(PoisonError::into_inner);
        cells.add(pages);
        Ok(())
    }

    /// `base_path` is where the site is served, for the 404 page.
    pub(crate) fn finish(
        self,
        published: Board,
        evaluation: Evaluation,
        base_path: Option<&str>,
    ) -> Result<()> {
        let out = self.staging.output();
        for (card, files) in evaluation.systems.iter().zip(evaluation.task_files) {
            let scored = files.iter().filter(|it| !it.0.starts_with("examples/"));
            let file = File::task(&card.id, &scored.map(|it| (&**it.0, &**it.1)).collect());
            write_new(&out.join(file.path), file.text)?;
        }
        for (path, bytes) in manual::attachments() {
            write_new(&out.join(path), bytes)?;
        }
        assets::write(&out)?;

        let boards = [published, evaluation.sheet.board];
        let cells = self
            .cells
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        let site = site::Site::new(&boards, &evaluation.systems, cells, self.interactive);
        let written = site.write(&OnDisk(out.clone()), &manual::pages(), base_path);
        (written.map_err(fault)).with_context(|| format!("cannot write {}", out.display()))?;
        if !self.interactive {
            eprintln!(
                "note: the site reads in full but has no sliders or playground; to add them, run \
                 `cargo xtask bundle` in a checkout and pass --bundle CHECKOUT/target/bundle"
            );
        }
        Ok(())
    }
}

struct OnDisk(PathBuf);

impl site::Folder for OnDisk {
    fn read(&self, path: &str) -> io::Result<String> {
        fs::read_to_string(self.0.join(path))
    }

    fn create(&self, path: &str) -> io::Result<impl Write> {
        let file = self.0.join(path);
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::File::create(file)
    }
}
