//! Takes a spec towards P1, one diagnostic at a time. A rule acts only where the text has one reading.

use task::Submission;
use tla_syntax::{Diagnostic, FileId, Rejection, Severity};

use crate::code::{Code, Splice};
use crate::{Edit, Fix, layout, lets, names, renaming, scopes, spelling};

/// The most edits that the rules make to one text.
const MAX_FIXES: usize = 150;
/// The longest text that the rules work on. Each edit costs several readings of it.
const MAX_BYTES: usize = 200_000;
/// The most diagnostics that are tried before each edit.
const MAX_DIAGNOSTICS: usize = 50;

const RULES: [fn(&Slip) -> Option<Fix>; 17] = [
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

/// One error in a spec.
pub(crate) struct Slip<'a> {
    pub(crate) submission: &'a Submission,
    pub(crate) code: &'a Code<'a>,
    error: &'a Diagnostic,
    /// The token at which it is reported.
    pub(crate) at: usize,
}

impl Slip<'_> {
    pub(crate) fn says(&self, words: &str) -> bool {
        self.error.message.contains(words)
    }

    pub(crate) fn hints(&self, words: &str) -> bool {
        self.error.hints.iter().any(|hint| hint.contains(words))
    }

    /// The name, if the error is that it has no meaning.
    pub(crate) fn undefined(&self) -> Option<&str> {
        self.says("is not defined").then(|| self.code.word(self.at))
    }

    /// What follows `before` in a hint, up to the next backtick.
    pub(crate) fn hinted(&self, before: &str) -> Option<&str> {
        let mut hints = self.error.hints.iter();
        hints.find_map(|hint| hint.strip_prefix(before)?.split('`').next())
    }

    pub(crate) fn fix(&self, rule: &str, summary: String, splices: Vec<Splice>) -> Option<Fix> {
        self.rewrite(rule, summary, self.code.spliced(splices))
    }

    pub(crate) fn rewrite(&self, rule: &str, summary: String, spec: String) -> Option<Fix> {
        let offset = self.error.span.start as usize;
        Some(Fix {
            edits: vec![Edit::in_spec(self.submission, offset, rule, summary)],
            submission: Submission {
                spec,
                ..self.submission.clone()
            },
        })
    }
}

/// Applies the rules until the spec is accepted or none helps.
pub(crate) fn mend(submission: &mut Submission, edits: &mut Vec<Edit>) {
    let mut seen = vec![submission.spec.clone()];
    while seen.len() <= MAX_FIXES
        && submission.spec.len() <= MAX_BYTES
        && let Err(rejection) = submission.analyze()
        && let Some(fix) = next_fix(submission, &rejection, &seen)
    {
        seen.push(fix.submission.spec.clone());
        fix.apply(submission, edits);
    }
}

/// The errors that lie in the spec's own text.
pub(crate) fn errors(rejection: &Rejection) -> impl Iterator<Item = &Diagnostic> {
    let all = rejection.diagnostics.iter();
    all.filter(|it| it.severity == Severity::Error && it.span.file == FileId::default())
}

fn next_fix(submission: &Submission, rejection: &Rejection, seen: &[String]) -> Option<Fix> {
    let code = Code::new(&submission.spec);
    errors(rejection).take(MAX_DIAGNOSTICS).find_map(|error| {
        let slip = Slip {
            submission,
            code: &code,
            error,
            at: code.token_at(error.span.start as usize),
        };
        let mut fixes = RULES.iter().filter_map(|rule| rule(&slip));
        fixes.find(|fix| !seen.contains(&fix.submission.spec))
    })
}
