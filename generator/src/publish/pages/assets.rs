//! The files of the site that are copied: the assets and the WebAssembly app.

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};

use crate::store::files::write_new;
use crate::store::sources::sha256;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assets");

/// The app that a release build holds. A debug build has none.
static BUILT_IN_APP: Dir = include_dir!("$EMBEDDED_BUNDLE");

/// What `site/bundler` builds, and the pages expect under `bundle/`.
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

/// The files of the app, by their names. There are none if no app was given or built in.
pub(super) struct App(Vec<(&'static str, Cow<'static, [u8]>)>);

impl App {
    /// Reads the app from `bundle`, or else takes the built-in one.
    pub(super) fn read(bundle: Option<&Path>) -> Result<Self> {
        let mut files = Vec::new();
        for name in BUNDLE_FILES {
            if let Some(file) = bundle.map(|folder| folder.join(name)) {
                let content =
                    fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
                files.push((name, content.into()));
            } else if let Some(file) = BUILT_IN_APP.get_file(name) {
                files.push((name, Cow::from(file.contents())));
            }
        }
        Ok(Self(files))
    }

    /// Empty if there is no app.
    pub(super) fn hashes(&self) -> Vec<String> {
        self.0.iter().map(|(_, content)| sha256(content)).collect()
    }

    pub(super) fn write(&self, out: &Path) -> Result<()> {
        let mut files = self.0.iter();
        files.try_for_each(|(name, content)| write_new(&out.join("bundle").join(name), content))
    }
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
