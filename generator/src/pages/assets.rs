//! The files of the site that are copied: the assets and the WebAssembly app.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};

use crate::files::write_new;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assets");

/// The app that `cargo xtask package` built into this binary. Other builds have none.
static BUILT_IN_APP: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundle.rs"));

/// What Trunk builds, and the pages expect under `bundle/`.
const BUNDLE_FILES: [&str; 8] = [
    "figures.js",
    "figures_bg.wasm",
    "ranks.js",
    "ranks_bg.wasm",
    "specs.js",
    "specs_bg.wasm",
    "worker.js",
    "worker_bg.wasm",
];

/// Copies the app from `bundle`, or else the built-in one. Says whether there was one.
pub(super) fn write_app(out: &Path, bundle: Option<&Path>) -> Result<bool> {
    let target = out.join("bundle");
    for name in BUNDLE_FILES {
        if let Some(file) = bundle.map(|folder| folder.join(name)) {
            let content =
                fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
            write_new(&target.join(name), content)?;
        } else if let Some((_, content)) = BUILT_IN_APP.iter().find(|it| it.0 == name) {
            write_new(&target.join(name), content)?;
        }
    }
    Ok(target.exists())
}

/// The style sheets become one file, in the order of their names.
pub(super) fn write(out: &Path) -> Result<()> {
    for file in ASSETS.files() {
        write_new(&out.join("assets").join(file.path()), file.contents())?;
    }
    let mut sheets: Vec<_> = ASSETS.dirs().flat_map(Dir::files).collect();
    sheets.sort_by_key(|sheet| sheet.path());
    let sheets: Vec<&[u8]> = sheets.iter().map(|sheet| sheet.contents()).collect();
    write_new(&out.join("assets/site.css"), sheets.join(&b'\n'))?;
    // GitHub Pages would otherwise pass the files through Jekyll.
    write_new(&out.join(".nojekyll"), "")
}
