//! P1: whether the spec is TLA+ and, if not, how many of its definitions are.

use board::{DefinitionReport, Outcome, SyntaxReport, Verdict};

use crate::machine::Halt;
use crate::{Submission, evidence};

/// What a rejected spec earns if every definition stands alone.
const PARTIAL_CREDIT: f64 = 0.5;

pub(crate) fn parse(submission: &Submission) -> SyntaxReport {
    let Err(rejection) = submission.analyze() else {
        return accepted();
    };
    let errors = evidence::problems(&rejection);
    if rejection.is_limit() {
        return SyntaxReport {
            outcome: Halt::unsupported(&errors[0].message).outcome(),
            errors,
            definitions: Vec::new(),
        };
    }
    let units = tla_syntax::decompose(&submission.spec);
    let definitions = units
        .iter()
        .map(|unit| definition(unit, unit.error.is_none()));
    rejected(errors, definitions.collect())
}

pub(crate) fn accepted() -> SyntaxReport {
    SyntaxReport {
        outcome: Verdict::Pass.into(),
        ..SyntaxReport::default()
    }
}

pub(crate) fn rejected(
    errors: Vec<board::Problem>,
    definitions: Vec<DefinitionReport>,
) -> SyntaxReport {
    let alone = definitions.iter().filter(|it| it.stands_alone).count();
    let reason = format!("{alone} of {} definitions stand alone", definitions.len());
    SyntaxReport {
        outcome: Outcome::because(Verdict::Fail, reason),
        errors,
        definitions,
    }
}

pub(crate) fn definition(unit: &tla_syntax::Unit, stands_alone: bool) -> DefinitionReport {
    DefinitionReport {
        name: unit.name.clone(),
        line: *unit.lines.start(),
        stands_alone,
    }
}

pub(crate) fn score(report: &SyntaxReport) -> f64 {
    if report.outcome.verdict.scores() {
        return 1.0;
    }
    let alone = report.definitions.iter().map(|it| it.stands_alone);
    PARTIAL_CREDIT * evidence::share(alone).unwrap_or(0.0)
}
