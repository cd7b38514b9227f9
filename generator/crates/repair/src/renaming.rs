//! Rules for a name that is given a second meaning. The inner meaning gets a new name, and the
//! reader itself says which uses lie in its scope.

use task::Submission;

use crate::Fix;
use crate::code::Code;
use crate::syntax::{Slip, errors};

/// The most uses of a name that are renamed. Each costs a reading of the text.
const MAX_USES: usize = 300;

/// Drops a definition that repeats an earlier one token for token.
pub(crate) fn repeated(slip: &Slip) -> Option<Fix> {
    let code = slip.code;
    if !slip.says("is already defined on line") {
        return None;
    }
    let items = tla_syntax::outline(code.text);
    let second = items
        .iter()
        .position(|it| it.range.start == code.start(slip.at))?;
    let range = items[second].range.clone();
    items[..second]
        .iter()
        .find(|it| code.words(&it.range) == code.words(&range))?;
    let summary = format!("Dropped a second copy of `{}`", items[second].name);
    slip.fix("A13", summary, vec![(range, String::new())])
}

/// Renames a parameter, a bound name or a `LET` that shadows another name, or a definition that
/// clashes with a library's.
pub(crate) fn clash(slip: &Slip) -> Option<Fix> {
    let (code, name) = (slip.code, slip.code.word(slip.at));
    if !slip.says("is already defined") || !code.tokens.get(slip.at)?.is_name {
        return None;
    }
    let item = code.definition_at(code.start(slip.at))?;
    let is_top_level = item.range.start == code.start(slip.at);
    let (rule, stretch) = match is_top_level {
        true if slip.says("by the module") => ("A13", slip.at..code.tokens.len()),
        true => return None,
        false => (
            "A14",
            first_use(code, slip.at)..code.token_at(item.range.end),
        ),
    };
    let mut names = (2..).map(|number| format!("{name}_{number}"));
    let fresh = names.find(|it| !code.text.contains(it))?;
    let uses = stretch.filter(|&at| code.word(at) == name && !code.is_field(at));
    let uses = Some(Vec::from_iter(uses)).filter(|all| all.len() <= MAX_USES)?;
    let uses = in_scope(slip, uses, &fresh)?;
    if uses.iter().any(|&at| is_variable(code, at)) {
        return None;
    }
    let summary = format!("Renamed `{name}`, which was taken, to `{fresh}`");
    slip.rewrite(rule, summary, renamed(code, &uses, &fresh))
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
fn in_scope(slip: &Slip, mut uses: Vec<usize>, fresh: &str) -> Option<Vec<usize>> {
    let trial = Submission {
        spec: renamed(slip.code, &uses, fresh),
        ..slip.submission.clone()
    };
    if let Err(rejection) = trial.analyze() {
        let code = Code::new(&trial.spec);
        for error in errors(&rejection).filter(|it| it.message.starts_with(&format!("`{fresh}` ")))
        {
            let at = code.token_at(error.span.start as usize);
            // With arguments it may call either itself or the operator that it hides.
            if error.message.contains("its own definition") && code.word(at + 1) == "(" {
                return None;
            }
            if error.message.contains(" is not defined") || error.message.contains(" is used ") {
                uses.retain(|&kept| kept != at);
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
