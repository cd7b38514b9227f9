//! Hands the scored boards to the page writer, and puts the WebAssembly app beside its pages.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use board::Board;

use super::Staging;
use crate::evaluation::{Evaluation, RunFiles, ScoredCell};
use crate::files::write_new;
use crate::pages;

/// The app that `cargo xtask package` built into this binary. Other builds have none.
static BUILT_IN_APP: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundle.rs"));

/// A site in the making.
pub(crate) struct Site {
    output: PathBuf,
    /// Where the cells' evidence waits until all are scored and the ranks are known.
    scratch: PathBuf,
    interactive: bool,
}

impl Site {
    /// Copies the app from `bundle`, or else the built-in one, if there is one.
    pub(crate) fn begin(staging: &Staging, bundle: Option<&Path>) -> Result<Self> {
        let target = staging.output().join("bundle");
        match bundle {
            Some(folder) => {
                for name in pages::BUNDLE_FILES {
                    let file = folder.join(name);
                    let content = fs::read(&file)
                        .with_context(|| format!("cannot read {}", file.display()))?;
                    write_new(&target.join(name), content)?;
                }
            }
            None => {
                for (name, content) in BUILT_IN_APP
                    .iter()
                    .filter(|(name, _)| pages::BUNDLE_FILES.contains(name))
                {
                    write_new(&target.join(name), content)?;
                }
            }
        }
        Ok(Self {
            output: staging.output(),
            scratch: staging.scratch(),
            interactive: target.exists(),
        })
    }

    /// Sets a cell's evidence aside for its pages.
    pub(crate) fn keep(&self, cell: &ScoredCell) -> Result<()> {
        let file = self.scratch.join(&cell.entry).join(&cell.cell.system);
        write_new(&file, serde_json::to_vec(&cell.files)?)
    }

    pub(crate) fn write(
        self,
        published: Board,
        evaluation: Evaluation,
        base_path: Option<&str>,
    ) -> Result<()> {
        let cell = |entry: &str, system: &str| -> Result<Vec<RunFiles>> {
            Ok(serde_json::from_slice(&fs::read(
                self.scratch.join(entry).join(system),
            )?)?)
        };
        let input = pages::Input {
            boards: &[published, evaluation.sheet.board],
            systems: &evaluation.systems,
            task_files: &evaluation.task_files,
            cell: &cell,
            interactive: self.interactive,
            base_path,
        };
        pages::write(&input, &self.output).map_err(crate::exit::fault)?;
        if !self.interactive {
            eprintln!(
                "note: the site reads in full but has no sliders or playground; to add them, run \
                 `cargo xtask bundle` in a checkout and pass --bundle CHECKOUT/target/bundle"
            );
        }
        Ok(())
    }
}
