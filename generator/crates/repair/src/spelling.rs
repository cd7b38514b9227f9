//! Rules for symbols and punctuation that were borrowed from other notations.

use tla_syntax::{DiagnosticKind, Suggestion, Wanted};

use crate::code::insert;
use crate::fix::Fix;
use crate::mistake::Mistake;

/// Tokens that are no TLA+, and what they stand for.
const SYMBOLS: [(&[&str], &str); 14] = [
    (&["\\", "neq"], "#"),
    (&["\\", "ne"], "#"),
    (&["\\", "="], "#"),
    (&["!", "="], "#"),
    (&["\\", "setminus"], "\\"),
    (&["\\", "mod"], "%"),
    (&["\\", "\\div"], "\\div"),
    (&["MOD"], "%"),
    (&["mod"], "%"),
    (&["DIV"], "\\div"),
    (&["div"], "\\div"),
    (&["ELSIF"], "ELSE IF"),
    (&["ELSEIF"], "ELSE IF"),
    (&["ELIF"], "ELSE IF"),
];

/// A header without its dashes, or a module without its last line.
pub(crate) fn frame(mistake: &Mistake) -> Option<Fix> {
    let (code, at) = (mistake.code, mistake.at);
    if *mistake.kind() == DiagnosticKind::NoHeader && code.word(at) == "MODULE" {
        let header = format!("---- MODULE {} ----", code.word(at + 1));
        let last = at + 1 + usize::from(code.word(at + 2).starts_with("----"));
        let summary = "Gave the module's header its dashes".to_owned();
        return mistake.fix("A7", summary, vec![code.replace(at, last, &header)]);
    }
    // Without a `Next`, the text is more likely cut short than merely unclosed.
    let has_next = (code.tokens.iter()).any(|it| it.starts_definition && it.text == "Next");
    if mistake.wanted() == Some(Wanted::Definition) && at == code.tokens.len() && has_next {
        let spec = format!("{}\n====\n", code.text.trim_end());
        return mistake.rewrite("A16", "Closed the module".to_owned(), spec);
    }
    None
}

pub(crate) fn symbol(mistake: &Mistake) -> Option<Fix> {
    let code = mistake.code;
    let is_undefined = mistake.undefined().is_some();
    for first in mistake.at.saturating_sub(2)..=mistake.at {
        for (wrong, right) in SYMBOLS {
            let last = first + wrong.len() - 1;
            let is_here = (first..).zip(wrong).all(|(at, it)| code.word(at) == *it);
            let is_infix = code.ends_operand(first.wrapping_sub(1));
            if is_here && is_infix && (!is_undefined || last == mistake.at) {
                let written = &code.text[code.start(first)..code.end(last)];
                if written == wrong.concat() {
                    let summary = format!("Wrote `{right}` for `{written}`");
                    return mistake.fix("A6", summary, vec![code.replace(first, last, right)]);
                }
            }
        }
    }
    None
}

/// One mark too many or too few.
pub(crate) fn punctuation(mistake: &Mistake) -> Option<Fix> {
    let (code, at) = (mistake.code, mistake.at);
    let (before, word) = (code.before(at), code.word(at));
    let remove = |first, last| code.replace(first, last, "");
    let (summary, splice) = if let Some(prime) = unchanged_prime(mistake) {
        ("Dropped a prime after `UNCHANGED`", remove(prime, prime))
    } else if mistake.wanted() == Some(Wanted::PathStep)
        && code.tokens.get(at)?.is_name
        && code.word(at + 1) == "="
    {
        ("Put a dot before a field", insert(code.start(at), "."))
    } else if (before, word) == ("(", ")") && code.tokens.get(at.checked_sub(2)?)?.is_name {
        ("Dropped empty parentheses", remove(at - 1, at))
    } else if mistake.suggestion() == Some(&Suggestion::RemoveComma) {
        ("Dropped a list's last comma", remove(at - 1, at - 1))
    } else if word == "OTHER" && code.ends_operand(at.checked_sub(1)?) {
        ("Put `[]` before `OTHER`", insert(code.start(at), "[] "))
    } else if mistake.suggestion() == Some(&Suggestion::RemoveBullet) && word == "/\\" {
        let blank = code.replace(at, at, "  ");
        ("Dropped a bullet before a keyword", blank)
    } else if let Some(last) = closing_keyword(mistake) {
        ("Dropped the keyword that closed an `IF`", remove(at, last))
    } else if let Some(bar) = filter_bar(mistake) {
        ("Wrote `:` for `|` in a set", code.replace(bar, bar, ":"))
    } else {
        return None;
    };
    mistake.fix("A6", summary.to_owned(), vec![splice])
}

/// The prime of `UNCHANGED x'` or of `UNCHANGED <<x', y>>`.
fn unchanged_prime(mistake: &Mistake) -> Option<usize> {
    let (code, at) = (mistake.code, mistake.at);
    match mistake.kind() {
        DiagnosticKind::UnchangedOperand(_) if code.word(at + 1) == "<<" => {
            code.find_level(at + 2, &["'"])
        }
        DiagnosticKind::Mixed(first, second) => {
            (first == "UNCHANGED" && second == "'").then_some(at)
        }
        _ => None,
    }
}

/// The last token of an `END` or `END IF` that ends a definition, and so cuts nothing short.
fn closing_keyword(mistake: &Mistake) -> Option<usize> {
    let (code, at) = (mistake.code, mistake.at);
    let last = at + usize::from(code.word(at + 1) == "IF" && !code.starts_line(at + 1));
    let is_keyword = mistake.wanted().is_some() && matches!(code.word(at), "END" | "ENDIF" | "FI");
    (is_keyword && code.tokens.get(last + 1)?.starts_definition).then_some(last)
}

/// The `|` of `{x \in S | condition}`.
fn filter_bar(mistake: &Mistake) -> Option<usize> {
    let code = mistake.code;
    let opener = code.opener(mistake.at)?;
    let is_filter = code.word(opener) == "{" && code.word(opener + 2) == "\\in";
    let mark = code.find_level(opener + 1, &["|", ":", ","])?;
    (is_filter && code.word(mark) == "|" && mark <= mistake.at).then_some(mark)
}

/// Brackets that have only one place to go.
pub(crate) fn brackets(mistake: &Mistake) -> Option<Fix> {
    let (code, at) = (mistake.code, mistake.at);
    let word = code.word(at);
    if mistake.wanted() == Some(Wanted::Symbol(":")) && word == "\\subseteq" {
        let end = code.find_level(at, &[":", ","])?;
        let sign = code.start(at)..code.start(at + 1);
        let splices = vec![
            (sign, "\\in SUBSET (".to_owned()),
            insert(code.end(end - 1), ")"),
        ];
        return mistake.fix("A16", "Quantified over `SUBSET`".to_owned(), splices);
    }
    if let DiagnosticKind::ArgumentCount {
        taken: 1,
        given: 2,
        library,
        ..
    } = mistake.kind()
        && matches!(word, "Max" | "Min")
        && library.as_deref() == Some("FiniteSetsExt")
    {
        let close = code.find_level(at + 2, &[")"])?;
        let splices = vec![
            insert(code.end(at + 1), "{"),
            insert(code.start(close), "}"),
        ];
        let summary = format!("Gave `{word}` its arguments as a set");
        return mistake.fix("A16", summary, splices);
    }
    None
}
