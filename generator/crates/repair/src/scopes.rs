//! Rules for a name that is bound, but is used where its binder does not reach.

use crate::code::{Code, insert};
use crate::fix::Fix;
use crate::layout::{ITEM_INDENT, end_of_list};
use crate::mistake::Mistake;

/// A conjunct that uses a name from the `LET` or the `\E` of an earlier conjunct.
pub(crate) fn later_conjunct(mistake: &Mistake) -> Option<Fix> {
    let (code, name) = (mistake.code, mistake.undefined()?);
    let first = code.token_at(code.definition_at(code.start(mistake.at))?.range.start);
    let is_bound = |at: usize| code.tokens[at].starts_definition || code.word(at + 1) == "\\in";
    let mut binders = (first + 1..mistake.at).filter(|&at| code.word(at) == name && is_bound(at));
    let (opening, body) = binders.next_back().and_then(|at| binder_of(code, at))?;
    let bullet = opening - 1;
    if code.word(bullet) != "/\\" || !code.is_bullet(bullet) {
        return None;
    }
    let sibling = code.next_outdent(bullet, code.column(bullet));
    let end = end_of_list(code, bullet);
    if body >= sibling || !(sibling..end).contains(&mistake.at) {
        return None;
    }
    let indented = code.indent(sibling..end, ITEM_INDENT);
    let splices = vec![
        insert(code.start(body), "("),
        insert(code.end(sibling - 1), ") /\\"),
    ];
    let binder = code.word(opening);
    let summary = format!("Extended the `{binder}` of `{name}` over the conjuncts that use it");
    mistake.rewrite("A16", summary, Code::new(&indented).spliced(splices))
}

/// The `LET` or `\E` that introduces a name, and the first token of its body.
fn binder_of(code: &Code, name: usize) -> Option<(usize, usize)> {
    if !code.tokens[name].starts_definition {
        let colon = code.find_level(name, &[":"])?;
        return (code.before(name) == "\\E").then_some((name - 1, colon + 1));
    }
    let nesting = |at: usize| i32::from(code.word(at) == "LET") - i32::from(code.word(at) == "IN");
    let mut depth = 0;
    let opening = (0..name).rfind(|&at| {
        depth += nesting(at);
        depth > 0
    })?;
    let closing = (name..code.tokens.len()).find(|&at| {
        depth += nesting(at);
        depth == 0
    })?;
    Some((opening, closing + 1))
}

/// In `\E a \in S, b \in T(a) : P`, the second set needs a quantifier of its own.
pub(crate) fn dependent_set(mistake: &Mistake) -> Option<Fix> {
    let (code, name) = (mistake.code, mistake.undefined()?);
    let is_quantifier = |at: &usize| matches!(code.word(*at), "\\E" | "\\A");
    let quantifier = (0..mistake.at).rfind(is_quantifier)?;
    let mut member = code.find_level(quantifier, &["\\in", ":"])?;
    let mut bound = quantifier..member;
    let comma = loop {
        let end = code.find_level(member, &[",", ":"]);
        let comma = end.filter(|&at| code.word(at) == "," && at < mistake.at)?;
        if bound.any(|at| code.word(at) == name) {
            break comma;
        }
        member = code.find_level(comma, &["\\in", ":"])?;
        bound = comma..member;
    };
    code.find_level(comma, &[":"])
        .filter(|&colon| mistake.at < colon)?;
    let splice = code.replace(comma, comma, &format!(" : {}", code.word(quantifier)));
    let summary = format!("Split a quantifier, since a later set depends on `{name}`");
    mistake.fix("A16", summary, vec![splice])
}

/// A set in the notation of mathematics: `{e | x \in S}`, or `{e : x \in S /\ condition}`.
pub(crate) fn comprehension(mistake: &Mistake) -> Option<Fix> {
    let (code, undefined) = (mistake.code, mistake.undefined()?);
    let mut openers = std::iter::successors(code.opener(mistake.at), |&at| code.opener(at));
    let opener = openers.find(|&at| code.word(at) == "{")?;
    let mark = code.find_level(opener + 1, &[":", "|", ",", "\\in"])?;
    let name = code.word(mark + 1);
    if code.word(mark + 2) != "\\in" || ![name, "|"].contains(&undefined) {
        return None;
    }
    if code.word(mark) == "|" {
        let summary = "Wrote `:` for `|` in a set".to_owned();
        return mistake.fix("A6", summary, vec![code.replace(mark, mark, ":")]);
    }
    let joint = code.find_level(mark, &["/\\", "|"])?;
    let end = code.find_level(mark, &[",", "}"])?;
    if code.word(mark) != ":" || code.word(end) != "}" {
        return None;
    }
    let splices = vec![
        insert(code.start(mark + 3), &format!("{{{name} \\in ")),
        code.replace(joint, joint, ":"),
        insert(code.end(end - 1), "}"),
    ];
    let summary = format!("Moved the condition on `{name}` into the set that it ranges over");
    mistake.fix("A16", summary, splices)
}
