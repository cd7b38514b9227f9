//! Rules for a name that is given a second meaning. The inner meaning gets a new name, and the
//! reader itself says which uses lie in its scope.

use task::Submission;
use tla_syntax::{DiagnosticKind, Origin};

use crate::code::Code;
use crate::fix::Fix;
use crate::mistake::{Mistake, errors};

/// The most uses of a name that are renamed. Each costs a reading of the text.
const MAX_USES: usize = 300;

fn first_meaning<'a>(mistake: &'a Mistake) -> Option<&'a Origin> {
    match mistake.kind() {
        DiagnosticKind::Redefined { origin, .. } => Some(origin),
        _ => None,
    }
}

/// Drops a definition that repeats an earlier one token for token.
pub(crate) fn repeated(mistake: &Mistake) -> Option<Fix> {
    let code = mistake.code;
    if !matches!(first_meaning(mistake)?, Origin::Line(_)) {
        return None;
    }
    let items = tla_syntax::outline(code.text);
    let second = items
        .iter()
        .position(|it| it.range.start == code.start(mistake.at))?;
    let range = items[second].range.clone();
    items[..second]
        .iter()
        .find(|it| code.words(&it.range) == code.words(&range))?;
    let summary = format!("Dropped a second copy of `{}`", items[second].name);
    mistake.fix("A13", summary, vec![(range, String::new())])
}

/// Renames a parameter, a bound name or a `LET` that shadows another name, or a definition that
/// clashes with a library's.
pub(crate) fn clash(mistake: &Mistake) -> Option<Fix> {
    let (code, name) = (mistake.code, mistake.code.word(mistake.at));
    let origin = first_meaning(mistake)?;
    if !code.tokens.get(mistake.at)?.is_name {
        return None;
    }
    let item = code.definition_at(code.start(mistake.at))?;
    let is_top_level = item.range.start == code.start(mistake.at);
    let (rule, stretch) = match is_top_level {
        true if matches!(origin, Origin::Library(_)) => ("A13", mistake.at..code.tokens.len()),
        true => return None,
        false => (
            "A14",
            first_use(code, mistake.at)..code.token_at(item.range.end),
        ),
    };
    let mut names = (2..).map(|number| format!("{name}_{number}"));
    let fresh = names.find(|it| !code.text.contains(it))?;
    let uses = stretch.filter(|&at| code.word(at) == name && !code.is_field(at));
    let uses = Some(Vec::from_iter(uses)).filter(|all| all.len() <= MAX_USES)?;
    let uses = in_scope(mistake, uses, &fresh)?;
    if uses.iter().any(|&at| is_variable(code, at)) {
        return None;
    }
    let summary = format!("Renamed `{name}`, which was taken, to `{fresh}`");
    mistake.rewrite(rule, summary, renamed(code, &uses, &fresh))
}

/// In `{e : x \in S}` a name is used before it is bound.
fn first_use(code: &Code, binder: usize) -> usize {
    let in_map = code.opener(binder).filter(|&opener| {
        let colon = code
            .find_level(opener + 1, &[":"])
            .filter(|&it| it < binder);
        let is_quantified =
            (opener..binder).any(|at| matches!(code.word(at), "\\E" | "\\A" | "CHOOSE" | "LET"));
        code.word(opener) == "{" && colon.is_some() && !is_quantified
    });
    in_map.unwrap_or(binder)
}

/// Renames all of `uses`, and keeps those that still have a meaning.
fn in_scope(mistake: &Mistake, mut uses: Vec<usize>, fresh: &str) -> Option<Vec<usize>> {
    let trial = Submission {
        spec: renamed(mistake.code, &uses, fresh),
        ..mistake.submission.clone()
    };
    if let Err(rejection) = trial.analyze() {
        let code = Code::new(&trial.spec);
        for error in errors(&rejection) {
            use DiagnosticKind::{Undefined, UsedInOwnDefinition, UsedTooEarly};
            let at = code.token_at(error.span.start as usize);
            match &*error.kind {
                // With arguments it may call either itself or the operator that it hides.
                UsedInOwnDefinition { name, .. } if name == fresh && code.word(at + 1) == "(" => {
                    return None;
                }
                Undefined(name) | UsedTooEarly(name) | UsedInOwnDefinition { name, .. }
                    if name == fresh =>
                {
                    uses.retain(|&kept| kept != at)
                }
                _ => {}
            }
        }
    }
    Some(uses)
}

/// A name that is primed or left unchanged means the variable, whatever hides it.
fn is_variable(code: &Code, at: usize) -> bool {
    let tuple = code.opener(at).filter(|&it| code.word(it) == "<<");
    code.word(at + 1) == "'" || code.before(tuple.unwrap_or(at)) == "UNCHANGED"
}

fn renamed(code: &Code, uses: &[usize], fresh: &str) -> String {
    code.spliced(uses.iter().map(|&at| code.replace(at, at, fresh)).collect())
}
