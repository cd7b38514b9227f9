//! The four things that scoring asks of a checker, and the built-in engine's way of doing them.

pub(crate) mod tlc;

use board::{RuntimeReport, SyntaxReport};
use task::Submission;

use crate::conformance::{self, Fault, Question};
use crate::invariants::{self, Decision, Search};
use crate::machine::Halt;
use crate::machine::Subject;
use crate::{runtime, syntax};

/// A checker that can stand behind [`crate::score`].
#[expect(private_bounds, reason = "only this crate can build the questions")]
pub trait Engine: Decide + Sync {
    /// The name that a report records.
    fn name(&self) -> &'static str;

    /// The SHA-256 of the jar that it runs, if it runs one.
    fn jar_sha256(&self) -> Option<&str> {
        None
    }

    /// What its reports on a task of this revision say of their making.
    fn provenance(&self, task_revision: &str) -> board::Provenance {
        board::Provenance {
            tool_version: env!("CARGO_PKG_VERSION").to_owned(),
            task_revision: task_revision.to_owned(),
            engine_revision: env!("ENGINE_REVISION").to_owned(),
            jar_sha256: self.jar_sha256().map(str::to_owned),
        }
    }
}

pub(crate) trait Decide {
    fn parse(&self, submission: &Submission) -> SyntaxReport;

    fn explore(&self, subject: &Subject) -> RuntimeReport;

    /// Answers all the questions about one action: for each, what is wrong, if anything.
    fn decide_windows(&self, questions: &[Question]) -> Result<Vec<Option<Fault>>, Halt>;

    /// Decides the properties that share one set of bounds, in their order.
    fn decide_properties(&self, search: &Search) -> Vec<Decision>;
}

/// The embedded engine.
#[derive(Clone, Copy, Debug)]
pub struct Builtin;

impl Engine for Builtin {
    fn name(&self) -> &'static str {
        "builtin"
    }
}

impl Decide for Builtin {
    fn parse(&self, submission: &Submission) -> SyntaxReport {
        syntax::parse(submission)
    }

    fn explore(&self, subject: &Subject) -> RuntimeReport {
        runtime::explore(subject)
    }

    fn decide_windows(&self, questions: &[Question]) -> Result<Vec<Option<Fault>>, Halt> {
        conformance::answer(questions)
    }

    fn decide_properties(&self, search: &Search) -> Vec<Decision> {
        invariants::decide(search)
    }
}
