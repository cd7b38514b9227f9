//! Takes a spec towards P1, one diagnostic at a time. A rule acts only where the text has one reading.

use task::Submission;
use tla_syntax::Rejection;

use crate::code::Code;
use crate::fix::{Edit, Fix};
use crate::mistake::{Mistake, errors};
use crate::{layout, lets, names, renaming, scopes, spelling};

/// The most edits that the rules make to one text.
const MAX_FIXES: usize = 150;
/// The longest text that the rules work on. Each edit costs several readings of it.
const MAX_BYTES: usize = 200_000;
/// The most diagnostics that are tried before each edit.
const MAX_DIAGNOSTICS: usize = 50;

const RULES: [fn(&Mistake) -> Option<Fix>; 17] = [
    spelling::frame,
    spelling::symbol,
    spelling::punctuation,
    spelling::brackets,
    layout::outdented,
    lets::punctuation,
    scopes::dependent_set,
    scopes::comprehension,
    scopes::later_conjunct,
    names::used_too_early,
    names::recursive,
    names::missing_module,
    names::unknown_module,
    names::misspelt,
    names::undeclared,
    renaming::repeated,
    renaming::clash,
];

/// Applies the rules until the spec is accepted or none helps.
pub(crate) fn mend(submission: &mut Submission, edits: &mut Vec<Edit>) {
    let mut seen = vec![submission.spec.clone()];
    while seen.len() <= MAX_FIXES
        && submission.spec.len() <= MAX_BYTES
        && let Err(rejection) = submission.analyze()
        && let Some(fix) = next_fix(submission, &rejection, &seen)
    {
        seen.push(fix.submission.spec.clone());
        edits.push(fix.edit);
        *submission = fix.submission;
    }
}

fn next_fix(submission: &Submission, rejection: &Rejection, seen: &[String]) -> Option<Fix> {
    let code = Code::new(&submission.spec);
    errors(rejection).take(MAX_DIAGNOSTICS).find_map(|error| {
        let mistake = Mistake {
            submission,
            code: &code,
            error,
            at: code.token_at(error.span.start as usize),
        };
        let mut fixes = RULES.iter().filter_map(|rule| rule(&mistake));
        fixes.find(|fix| !seen.contains(&fix.submission.spec))
    })
}
