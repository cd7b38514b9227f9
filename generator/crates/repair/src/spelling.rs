//! Rules for symbols and punctuation that were borrowed from other notations.

use crate::Fix;
use crate::code::insert;
use crate::syntax::Slip;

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
pub(crate) fn frame(slip: &Slip) -> Option<Fix> {
    let (code, at) = (slip.code, slip.at);
    if slip.says("there is no module header") && code.word(at) == "MODULE" {
        let header = format!("---- MODULE {} ----", code.word(at + 1));
        let last = at + 1 + usize::from(code.word(at + 2).starts_with("----"));
        let summary = "Gave the module's header its dashes".to_owned();
        return slip.fix("A7", summary, vec![code.replace(at, last, &header)]);
    }
    // Without a `Next`, the text is more likely cut short than merely unclosed.
    let has_next = (code.tokens.iter()).any(|it| it.starts_definition && it.text == "Next");
    if slip.says("expected a definition, found the end of the file") && has_next {
        let spec = format!("{}\n====\n", code.text.trim_end());
        return slip.rewrite("A16", "Closed the module".to_owned(), spec);
    }
    None
}

pub(crate) fn symbol(slip: &Slip) -> Option<Fix> {
    let code = slip.code;
    let is_undefined = slip.says("is not defined");
    for first in slip.at.saturating_sub(2)..=slip.at {
        for (wrong, right) in SYMBOLS {
            let last = first + wrong.len() - 1;
            let is_here = (first..).zip(wrong).all(|(at, it)| code.word(at) == *it);
            let is_infix = code.ends_operand(first.wrapping_sub(1));
            if is_here && is_infix && (!is_undefined || last == slip.at) {
                let written = &code.text[code.start(first)..code.end(last)];
                if written == wrong.concat() {
                    let summary = format!("Wrote `{right}` for `{written}`");
                    return slip.fix("A6", summary, vec![code.replace(first, last, right)]);
                }
            }
        }
    }
    None
}

/// One mark too many or too few.
pub(crate) fn punctuation(slip: &Slip) -> Option<Fix> {
    let (code, at) = (slip.code, slip.at);
    let (before, word) = (code.before(at), code.word(at));
    let (summary, splice) = if let Some(prime) = unchanged_prime(slip) {
        (
            "Dropped a prime after `UNCHANGED`",
            code.replace(prime, prime, ""),
        )
    } else if slip.says("after `!`") && code.tokens.get(at)?.is_name && code.word(at + 1) == "=" {
        ("Put a dot before a field", insert(code.start(at), "."))
    } else if (before, word) == ("(", ")") && code.tokens.get(at.checked_sub(2)?)?.is_name {
        ("Dropped empty parentheses", code.replace(at - 1, at, ""))
    } else if slip.hints("remove the comma at the end") {
        (
            "Dropped a list's last comma",
            code.replace(at - 1, at - 1, ""),
        )
    } else if word == "OTHER" && code.ends_operand(at.checked_sub(1)?) {
        ("Put `[]` before `OTHER`", insert(code.start(at), "[] "))
    } else if slip.hints("remove the bullet before this keyword") && word == "/\\" {
        (
            "Dropped a bullet before a keyword",
            code.replace(at, at, "  "),
        )
    } else if let Some(last) = closing_keyword(slip) {
        (
            "Dropped the keyword that closed an `IF`",
            code.replace(at, last, ""),
        )
    } else if let Some(bar) = filter_bar(slip) {
        ("Wrote `:` for `|` in a set", code.replace(bar, bar, ":"))
    } else {
        return None;
    };
    slip.fix("A6", summary.to_owned(), vec![splice])
}

/// The prime of `UNCHANGED x'` or of `UNCHANGED <<x', y>>`.
fn unchanged_prime(slip: &Slip) -> Option<usize> {
    let (code, at) = (slip.code, slip.at);
    if slip.says("the operand of `UNCHANGED`") && code.word(at + 1) == "<<" {
        return code.find_level(at + 2, &["'"]);
    }
    slip.says("`UNCHANGED` and `'`").then_some(at)
}

/// The last token of an `END` or `END IF` that ends a definition, and so cuts nothing short.
fn closing_keyword(slip: &Slip) -> Option<usize> {
    let (code, at) = (slip.code, slip.at);
    let last = at + usize::from(code.word(at + 1) == "IF" && !code.starts_line(at + 1));
    let is_keyword = slip.says("expected") && matches!(code.word(at), "END" | "ENDIF" | "FI");
    (is_keyword && code.tokens.get(last + 1)?.starts_definition).then_some(last)
}

/// The `|` of `{x \in S | condition}`.
fn filter_bar(slip: &Slip) -> Option<usize> {
    let code = slip.code;
    let opener = code.opener(slip.at)?;
    let is_filter = code.word(opener) == "{" && code.word(opener + 2) == "\\in";
    let mark = code.find_level(opener + 1, &["|", ":", ","])?;
    (is_filter && code.word(mark) == "|" && mark <= slip.at).then_some(mark)
}

/// Brackets that have only one place to go.
pub(crate) fn brackets(slip: &Slip) -> Option<Fix> {
    let (code, at) = (slip.code, slip.at);
    let word = code.word(at);
    if slip.says("expected `:`") && word == "\\subseteq" {
        let end = code.find_level(at, &[":", ","])?;
        let splices = vec![
            (
                code.start(at)..code.start(at + 1),
                "\\in SUBSET (".to_owned(),
            ),
            insert(code.end(end - 1), ")"),
        ];
        return slip.fix("A16", "Quantified over `SUBSET`".to_owned(), splices);
    }
    if slip.says("takes 1 argument, but is given 2")
        && matches!(word, "Max" | "Min")
        && slip.hints("FiniteSetsExt")
    {
        let close = code.find_level(at + 2, &[")"])?;
        let splices = vec![
            insert(code.end(at + 1), "{"),
            insert(code.start(close), "}"),
        ];
        return slip.fix(
            "A16",
            format!("Gave `{word}` its arguments as a set"),
            splices,
        );
    }
    None
}
