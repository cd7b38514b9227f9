//! Writes the site: its pages, their data, the manual and the assets.

mod manual;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use board::{Board, SystemCard};
use include_dir::{Dir, include_dir};
use site::{File, ScoredSpec, Site};

use crate::evaluation::RunFiles;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assets");

/// What Trunk builds, and the pages expect under `bundle/`.
pub(crate) const BUNDLE_FILES: [&str; 8] = [
    "figures.js",
    "figures_bg.wasm",
    "ranks.js",
    "ranks_bg.wasm",
    "specs.js",
    "specs_bg.wasm",
    "worker.js",
    "worker_bg.wasm",
];

/// Gives the runs of an entry on a system of the evaluated board.
type LoadCell<'a> = dyn Fn(&str, &str) -> Result<Vec<RunFiles>> + Sync + 'a;

/// Everything that the site shows.
pub(crate) struct Input<'a> {
    pub(crate) boards: &'a [Board],
    pub(crate) systems: &'a [SystemCard],
    /// By system, the files of its task.
    pub(crate) task_files: &'a BTreeMap<String, BTreeMap<String, String>>,
    pub(crate) cell: &'a LoadCell<'a>,
    /// Whether the bundle is there.
    pub(crate) interactive: bool,
    /// The path that the site is served under, for the 404 page.
    pub(crate) base_path: Option<&'a str>,
}

pub(crate) fn write(input: &Input, out: &Path) -> Result<()> {
    let write_file = |file: File| write_bytes(out, &file.path, file.text.as_bytes());
    let load = |entry: &str, system: &str| {
        Ok((input.cell)(entry, system)?
            .into_iter()
            .map(scored)
            .collect())
    };
    let mut site = Site::new(input.boards, input.systems, input.interactive);
    site.render_cells(load, write_file)?;
    let pages = site.finish(&manual::pages(), input.base_path);
    pages.into_iter().try_for_each(write_file)?;
    for (system, files) in input.task_files {
        let scored = files
            .iter()
            .filter(|(path, _)| !path.starts_with("examples/"));
        let files = scored.map(|(path, text)| (&**path, &**text)).collect();
        write_file(File::task(system, &files))?;
    }
    for (path, bytes) in manual::attachments() {
        write_bytes(out, &path, bytes)?;
    }
    write_assets(out)
}

fn scored(run: RunFiles) -> ScoredSpec {
    let RunFiles {
        number,
        variant,
        spec,
        config,
        binding,
        report,
    } = run;
    ScoredSpec {
        number,
        variant,
        spec,
        config,
        binding,
        report,
    }
}

/// The style sheets become one file, in the order of their names.
fn write_assets(out: &Path) -> Result<()> {
    for file in ASSETS.files() {
        write_bytes(
            out,
            &format!("assets/{}", file.path().display()),
            file.contents(),
        )?;
    }
    let mut sheets: Vec<_> = ASSETS.dirs().flat_map(Dir::files).collect();
    sheets.sort_by_key(|sheet| sheet.path());
    let sheets: Vec<&[u8]> = sheets.iter().map(|sheet| sheet.contents()).collect();
    write_bytes(out, "assets/site.css", &sheets.join(&b'\n'))?;
    // GitHub Pages would otherwise pass the files through Jekyll.
    write_bytes(out, ".nojekyll", b"")
}

fn write_bytes(out: &Path, path: &str, bytes: &[u8]) -> Result<()> {
    let path = out.join(path);
    let folder = path.parent().unwrap_or(out);
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}
