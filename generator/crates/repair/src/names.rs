//! Rules for a name that is not in scope where it is used.

use std::ops::Range;

use tla_syntax::{DiagnosticKind, Suggestion};

use crate::code::{Code, insert};
use crate::config;
use crate::fix::Fix;
use crate::mistake::Mistake;

/// Names from other languages, and the TLA+ for them.
const SYNONYMS: [(&[&str], &str); 10] = [
    (&["true", "True"], "TRUE"),
    (&["false", "False"], "FALSE"),
    (&["Bool", "BOOL", "Boolean"], "BOOLEAN"),
    (&["String"], "STRING"),
    (&["NAT"], "Nat"),
    (&["MAX", "max", "Maximum"], "Max"),
    (&["MIN", "min", "Minimum"], "Min"),
    (&["SeqToSet", "Elems"], "ToSet"),
    (&["Ran"], "Range"),
    (&["Card"], "Cardinality"),
];

/// Moves a definition or a declaration above its first use.
pub(crate) fn used_too_early(mistake: &Mistake) -> Option<Fix> {
    let (code, name) = (mistake.code, mistake.code.word(mistake.at));
    if !matches!(mistake.kind(), DiagnosticKind::UsedTooEarly(_)) {
        return None;
    }
    let moved = introduction(code, name)?;
    let target = top_of_item(code, mistake.at)?;
    if moved.start < code.start(mistake.at) {
        return None;
    }
    let line_start = code.line_start(moved.start);
    let margin = &code.text[line_start..moved.start];
    if !margin.trim().is_empty() {
        return None;
    }
    let blank =
        code.text[moved.end..].len() - code.text[moved.end..].trim_start_matches('\n').len();
    let spec = [
        &code.text[..target],
        &code.text[line_start..moved.end],
        "\n\n",
        &code.text[target..line_start],
        &code.text[moved.end + blank..],
    ];
    let summary = format!("Moved `{name}` above its first use");
    mistake.rewrite("A6", summary, spec.concat())
}

/// The text that defines or declares a name at the top level.
fn introduction(code: &Code, name: &str) -> Option<Range<usize>> {
    let mut definitions = tla_syntax::outline(code.text).into_iter();
    if let Some(item) = definitions.find(|item| item.name == name) {
        let first = code.token_at(item.range.start);
        return (code.before(first) != "LOCAL").then_some(item.range);
    }
    let declared =
        [["VARIABLE", "VARIABLES"], ["CONSTANT", "CONSTANTS"]].map(|it| code.declared(it));
    let mut first = (declared.concat().into_iter()).find(|&at| code.word(at) == name)?;
    let mut last = first;
    while code.before(first) == "," {
        first -= 2;
    }
    while code.word(last + 1) == "," {
        last += 2;
    }
    (code.word(last + 1) != "(").then(|| code.start(first - 1)..code.end(last))
}

/// Where the top-level item that holds a token starts, with the line comments above it.
fn top_of_item(code: &Code, at: usize) -> Option<usize> {
    let first = match code.definition_at(code.start(at)) {
        Some(item) => code.token_at(item.range.start),
        None => (0..at).rfind(|&it| matches!(code.word(it), "ASSUME" | "THEOREM"))?,
    };
    let mut top = code.line_start(code.start(first));
    let floor = code.end(first.checked_sub(1)?);
    while top > floor && code.text[code.line_start(top - 1)..].starts_with("\\*") {
        top = code.line_start(top - 1);
    }
    (top > floor).then_some(top)
}

/// Declares an operator that calls itself.
pub(crate) fn recursive(mistake: &Mistake) -> Option<Fix> {
    let (code, name) = (mistake.code, mistake.code.word(mistake.at));
    let DiagnosticKind::UsedInOwnDefinition {
        arguments: arguments @ 1..,
        ..
    } = mistake.kind()
    else {
        return None;
    };
    let declaration = format!("{name}({})", vec!["_"; *arguments].join(", "));
    let first =
        (0..mistake.at).rfind(|&at| code.tokens[at].starts_definition && code.word(at) == name)?;
    let gap = if code.column(first) == 1 { "\n" } else { " " };
    let splice = insert(code.start(first), &format!("RECURSIVE {declaration}{gap}"));
    let summary = format!("Declared `{name}` `RECURSIVE`");
    mistake.fix("A16", summary, vec![splice])
}

pub(crate) fn missing_module(mistake: &Mistake) -> Option<Fix> {
    let (code, &Suggestion::Extend(module)) = (mistake.code, mistake.suggestion()?) else {
        return None;
    };
    let last = code.end_of_heading();
    if (3..=last).any(|at| code.word(at) == module) {
        return None;
    }
    let splice = match code.word(3) {
        "EXTENDS" => insert(code.end(last), &format!(", {module}")),
        _ => code.line_after(last, &format!("EXTENDS {module}")),
    };
    let name = code.word(mistake.at);
    let summary = format!("Added `{module}` to `EXTENDS`, for `{name}`");
    mistake.fix("A1", summary, vec![splice])
}

/// Drops a module that does not exist. If the spec uses a name of it, it is still rejected.
pub(crate) fn unknown_module(mistake: &Mistake) -> Option<Fix> {
    let (code, at) = (mistake.code, mistake.at);
    if !matches!(mistake.kind(), DiagnosticKind::UnknownModule(_)) || at > code.end_of_heading() {
        return None;
    }
    let range = match (code.before(at), code.word(at + 1)) {
        ("EXTENDS", ",") => code.start(at)..code.start(at + 2),
        _ => code.start(at - 1)..code.end(at),
    };
    let name = code.word(at);
    let summary = format!("Dropped `{name}`, which is no module, from `EXTENDS`");
    mistake.fix("A1", summary, vec![(range, String::new())])
}

/// A well-known name in another spelling, or an operator's name in another case. The case of any
/// other name may matter: `node` is not `Node`.
pub(crate) fn misspelt(mistake: &Mistake) -> Option<Fix> {
    let (code, at) = (mistake.code, mistake.at);
    let name = mistake.undefined()?;
    if code.word(at + 1) == "!" && (3..=code.end_of_heading()).any(|it| code.word(it) == name) {
        let summary = format!("Dropped the prefix `{name}!` of an extended module");
        return mistake.fix("A6", summary, vec![code.replace(at, at + 1, "")]);
    }
    let is_call = code.word(at + 1) == "(";
    let synonym = SYNONYMS.iter().find(|(wrong, _)| wrong.contains(&name));
    let is_operator =
        |name: &str| matches!(name, "Max" | "Min" | "ToSet" | "Range" | "Cardinality");
    let synonym = synonym
        .map(|it| it.1)
        .filter(|it| is_operator(it) == is_call);
    let is_safe = is_call || name.eq_ignore_ascii_case("vars");
    let other_case = match mistake.suggestion() {
        Some(Suggestion::Rename(other)) if is_safe && other.eq_ignore_ascii_case(name) => {
            Some(other.as_str())
        }
        _ => None,
    };
    let right = other_case.or(synonym)?;
    let summary = format!("Wrote `{right}` for `{name}`");
    mistake.fix("A6", summary, vec![code.replace(at, at, right)])
}

/// A null that was never declared, or `vars` without its definition.
pub(crate) fn undeclared(mistake: &Mistake) -> Option<Fix> {
    let (code, name) = (mistake.code, mistake.undefined()?);
    if config::is_null(name) && code.word(mistake.at + 1) != "(" {
        let splice = code.line_after(code.end_of_heading(), &format!("CONSTANT {name}"));
        let summary = format!("Declared `{name}` as a constant");
        return mistake.fix("A11", summary, vec![splice]);
    }
    let last = *code.declared(["VARIABLE", "VARIABLES"]).last()?;
    if name.eq_ignore_ascii_case("vars") && last < mistake.at {
        let definition = format!("{name} == <<{}>>", code.variables().join(", "));
        let summary = format!("Defined `{name}` as the declared variables");
        return mistake.fix("A8", summary, vec![code.line_after(last, &definition)]);
    }
    None
}
