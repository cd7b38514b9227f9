//! What the caller must supply to run the jar, and the modules that go with every run.

use std::collections::BTreeMap;

/// Runs a class of `tla2tools.jar`.
pub trait Java: Sync {
    fn jar_sha256(&self) -> &str;

    /// Whether the jar has a module of this name, or code that it would run for one.
    fn has_module(&self, name: &str) -> bool;

    /// Runs `class` with `args` in a fresh folder that holds `files`, and returns all that it printed.
    /// An error means that it could not run to its end.
    fn run(
        &self,
        class: &str,
        args: &[&str],
        files: &BTreeMap<String, String>,
    ) -> Result<String, String>;
}

/// Adds the library modules that are plain text, so that a jar's own versions change no result.
pub(super) fn with_library(mut files: BTreeMap<String, String>) -> BTreeMap<String, String> {
    for module in tla_syntax::LIBRARY
        .iter()
        .filter(|module| module.kind != tla_syntax::ModuleKind::Standard)
    {
        files
            .entry(format!("{}.tla", module.name))
            .or_insert_with(|| module.text.to_owned());
    }
    files
}
