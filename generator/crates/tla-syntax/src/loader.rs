//! The outside world: where the modules that a spec names come from.
//! The built-in library supplies those that the loader does not have.

use crate::Source;

pub trait Loader {
    /// The file of the module with this name, if there is one.
    fn load(&self, module: &str) -> Option<Source>;
}

impl<F: Fn(&str) -> Option<Source>> Loader for F {
    fn load(&self, module: &str) -> Option<Source> {
        self(module)
    }
}

/// The loader for a spec that may use the built-in library and nothing else.
#[derive(Clone, Copy, Debug)]
pub struct LibraryOnly;

impl Loader for LibraryOnly {
    fn load(&self, _module: &str) -> Option<Source> {
        None
    }
}
