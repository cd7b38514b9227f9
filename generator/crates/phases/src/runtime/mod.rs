//! P2: which of the spec's own actions fire without an error, under its own cfg.

mod calls;
mod coverage;
mod recorded;
mod run;
mod setup;

use board::RuntimeReport;

pub(crate) use self::coverage::measure;
pub(crate) use self::setup::{Setup, Tally};
use crate::machine::Halt;
use crate::machine::Subject;

pub fn explore(subject: &Subject) -> RuntimeReport {
    run(subject, |setup| Ok(measure(setup)?.0))
}

/// Sets up the spec's own model and has `measure` run it. A fault outside any action scores 0.
pub(crate) fn run(
    subject: &Subject,
    measure: impl FnOnce(&Setup) -> Result<RuntimeReport, Halt>,
) -> RuntimeReport {
    if let Some(Err(errors)) = &subject.config {
        return RuntimeReport {
            outcome: board::Outcome::because(board::Verdict::Fail, "the cfg cannot be read"),
            errors: errors.clone(),
            ..RuntimeReport::default()
        };
    }
    let report = Setup::new(subject).and_then(|setup| measure(&setup));
    report.unwrap_or_else(|halt| RuntimeReport {
        outcome: halt.outcome(),
        errors: halt.problem().into_iter().collect(),
        ..RuntimeReport::default()
    })
}
