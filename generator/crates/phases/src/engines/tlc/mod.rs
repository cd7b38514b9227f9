//! The real SANY and TLC as an engine. This module writes their input and reads their output; the
//! caller runs them. They give the verdicts, and the built-in engine adds evidence where it agrees.

mod bounded;
mod driver;
mod edits;
mod guard;
mod jar;
mod java;
mod liveness;
mod output;
mod parts;
mod properties;
mod runtime;
mod sany;
mod table;
mod windows;

use std::collections::BTreeMap;

use board::{Problem, RuntimeReport, SyntaxReport};

pub use self::java::Java;
use self::java::with_library;
pub use self::output::{TlcEnding, TlcRun};

use crate::conformance::{Fault, Question};
use crate::engines::{Decide, Engine};
use crate::invariants::{Decision, Search};
use crate::machine::Halt;
use crate::machine::Subject;
use task::Submission;

/// SANY and TLC.
pub struct Tlc<J>(J);

impl<J: Java> Tlc<J> {
    pub fn new(java: J) -> Self {
        Self(java)
    }

    /// Has SANY read the file called `root`, which is among `files`. A refusal gives its errors.
    pub fn check_syntax<'a>(
        &'a self,
        root: &'a str,
        files: &BTreeMap<String, String>,
    ) -> Result<Result<AcceptedSpec<'a>, Vec<Problem>>, String> {
        let files = with_library(files.clone());
        let modules = sany::read(&self.0, root, &files)?;
        Ok(modules.map(|modules| AcceptedSpec {
            java: &self.0,
            root,
            modules,
            files,
        }))
    }
}

/// A spec that SANY has accepted.
pub struct AcceptedSpec<'a> {
    java: &'a dyn Java,
    root: &'a str,
    /// All that SANY loaded for it, those from the jar included.
    modules: Vec<String>,
    files: BTreeMap<String, String>,
}

impl AcceptedSpec<'_> {
    /// Runs TLC on it, unless it has a module that could reach files.
    pub fn check(&self, flags: &[&str]) -> Result<TlcRun, String> {
        let args = [flags, &[self.root]].concat();
        output::run(self.java, &args, &self.modules, &self.files)
    }
}

impl<J: Java> Engine for Tlc<J> {
    fn jar_sha256(&self) -> Option<&str> {
        Some(self.0.jar_sha256())
    }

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
