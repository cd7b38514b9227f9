//! Tests of the crate, on the built-in tasks.

mod built_in;
mod mutants;
mod revision;

use self::built_in::files;
