//! Rules for the punctuation of a `LET`.

use tla_syntax::Wanted;

use crate::code::{Code, insert};
use crate::fix::Fix;
use crate::mistake::Mistake;

pub(crate) fn punctuation(mistake: &Mistake) -> Option<Fix> {
    let (code, at) = (mistake.code, mistake.at);
    let wants_in = mistake.wanted() == Some(Wanted::Symbol("IN"));
    let defines = |at: usize| code.tokens.get(at).is_some_and(|it| it.starts_definition);
    let is_name = code.tokens.get(at)?.is_name;
    let starts_binding = code.before(at) == "LET" || wants_in && code.starts_line(at);
    let (summary, splice) = if is_name && starts_binding && code.word(at + 1) == "=" {
        ("Wrote `==` in a `LET`", code.replace(at + 1, at + 1, "=="))
    } else if wants_in && matches!(code.word(at), "," | "AND") && defines(at + 1) {
        ("Dropped a separator in a `LET`", code.replace(at, at, ""))
    } else if wants_in && code.word(at) == "LET" {
        ("Put `IN` between two `LET`s", insert(code.start(at), "IN "))
    } else if wants_in && follows_bare_let(code, at) {
        // The conjuncts that use its names are brought under it next.
        (
            "Gave a `LET` an empty body",
            insert(code.end(at - 1), " IN TRUE"),
        )
    } else {
        return None;
    };
    mistake.fix("A6", summary.to_owned(), vec![splice])
}

/// Whether a token is the bullet after a conjunct that is a `LET` without an `IN`.
fn follows_bare_let(code: &Code, at: usize) -> bool {
    let is_bullet = |it: usize| code.word(it) == "/\\" && code.is_bullet(it);
    let previous = (0..at).rfind(|&it| is_bullet(it) && code.column(it) <= code.column(at));
    let is_let = previous.is_some_and(|it| code.word(it + 1) == "LET");
    is_let && is_bullet(at) && code.word(at + 1) != "IN"
}
