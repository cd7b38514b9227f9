//! The real SANY and TLC as an engine. This module writes their input and reads their output; the
//! caller runs them. They give the verdicts, and the built-in engine adds evidence where it agrees.

mod driver;
mod output;
mod properties;
mod runtime;
mod sany;
mod windows;

use std::collections::BTreeMap;

use board::{Problem, RuntimeReport, SyntaxReport};

pub use self::output::{TlcEnding, TlcRun};
use crate::conformance::{Fault, Question};
use crate::engine::Decide;
use crate::invariants::{Decision, Search};
use crate::machine::Halt;
use crate::subject::Subject;
use crate::{Engine, Submission};

/// Runs a class of `tla2tools.jar`.
pub trait Java: Sync {
    /// Runs `class` with `args` in a fresh folder that holds `files`, and returns all that it printed.
    /// An error means that it could not run to its end.
    fn run(
        &self,
        class: &str,
        args: &[&str],
        files: &BTreeMap<String, String>,
    ) -> Result<String, String>;
}

/// SANY and TLC.
pub struct Tlc<J>(J);

impl<J: Java> Tlc<J> {
    pub fn new(java: J) -> Self {
        Self(java)
    }

    /// SANY's errors for the file called `root`, which is among `files`. None means that it is accepted.
    pub fn check_syntax(
        &self,
        root: &str,
        files: &BTreeMap<String, String>,
    ) -> Result<Vec<Problem>, String> {
        sany::errors(&self.0, root, &with_library(files.clone()))
    }

    /// Runs TLC on `files`. `args` end with the root module's name.
    pub fn check(&self, args: &[&str], files: &BTreeMap<String, String>) -> Result<TlcRun, String> {
        output::run(&self.0, args, &with_library(files.clone()))
    }
}

impl<J: Java> Engine for Tlc<J> {
    fn name(&self) -> &'static str {
        "tlc"
    }
}

impl<J: Java> Decide for Tlc<J> {
    fn parse(&self, submission: &Submission) -> SyntaxReport {
        sany::parse(&self.0, submission).unwrap_or_else(|reason| SyntaxReport {
            outcome: Halt::Tool(reason).outcome(),
            ..SyntaxReport::default()
        })
    }

    fn explore(&self, subject: &Subject) -> RuntimeReport {
        crate::runtime::run(subject, |setup| runtime::measure(&self.0, setup))
    }

    fn decide_windows(&self, questions: &[Question]) -> Result<Vec<Option<Fault>>, Halt> {
        windows::decide(&self.0, questions)
    }

    fn decide_properties(&self, search: &Search) -> Vec<Decision> {
        properties::decide(&self.0, search)
    }
}

/// Adds the library modules that TLC's jar may lack.
fn with_library(mut files: BTreeMap<String, String>) -> BTreeMap<String, String> {
    for module in tla_syntax::LIBRARY.iter().filter(|module| !module.standard) {
        files
            .entry(format!("{}.tla", module.name))
            .or_insert_with(|| module.text.to_owned());
    }
    files
}
