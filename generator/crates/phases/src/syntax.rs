//! P1: whether the spec is TLA+ and, if not, how many of its definitions are.

use board::{DefinitionReport, Outcome, SyntaxReport, Verdict};
use task::Submission;

use crate::machine::Halt;
use crate::{evidence, limits};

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

/// The refusal of a spec that is past a limit on size, which no engine is then given.
pub(crate) fn too_large(submission: &Submission) -> Option<SyntaxReport> {
    let others = submission.modules.values().chain(&submission.config);
    let texts = others.chain([&submission.spec]);
    let definitions = |text: &str| {
        let signs = text.split(|c| c != '=').filter(|run| run.len() == 2);
        signs.count() + text.matches('≜').count()
    };
    type Measure = fn(&str) -> usize;
    let measures: [(&str, usize, Measure); 3] = [
        ("bytes", limits::SPEC_BYTES, str::len),
        ("lines", limits::SPEC_LINES, |text| text.lines().count()),
        ("definitions", limits::DEFINITIONS, definitions),
    ];
    measures.into_iter().find_map(|(unit, limit, measure)| {
        let size: usize = texts.clone().map(|text| measure(text)).sum();
        let reason = format!("the spec has {size} {unit}, and the limit is {limit}");
        (size > limit).then(|| SyntaxReport {
            outcome: Halt::Tool(reason).outcome(),
            ..SyntaxReport::default()
        })
    })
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
    let reason = match definitions.len() {
        0 => "no definition was found".to_owned(),
        all => format!("{alone} of {all} definitions stand alone"),
    };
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
