//! Rules for bulleted lists whose columns cut an expression short.

use tla_syntax::DiagnosticKind;

use crate::code::{Code, is_junction};
use crate::fix::Fix;
use crate::mistake::Mistake;

/// How far an item's text stands from its bullet.
pub(crate) const ITEM_INDENT: u32 = 3;

/// A line that continues an item, but does not stand to the right of the item's bullet.
pub(crate) fn outdented(mistake: &Mistake) -> Option<Fix> {
    let (code, at) = (mistake.code, mistake.at);
    let DiagnosticKind::Outdented { bullet, column, .. } = mistake.kind() else {
        return None;
    };
    if !code.starts_line(at) || code.tokens.get(at)?.starts_definition {
        return None;
    }
    let in_conjunction = bullet == "/\\";
    let end = end_of_continuation(code, at, *column, in_conjunction)?;
    let by = (column + ITEM_INDENT).checked_sub(code.column(at))?;
    let summary = format!("Indented `{}` past the bullet of its item", code.word(at));
    mistake.rewrite("A16", summary, code.indent(at..end, by))
}

/// The first token that does not move with the one at `at`, unless the layout leaves that open.
fn end_of_continuation(code: &Code, at: usize, bullet: u32, in_conjunction: bool) -> Option<usize> {
    let (word, column) = (code.word(at), code.column(at));
    let deeper = code.next_outdent(at, column);
    // It makes no difference whether a conjunct stands inside a `LET` or after it.
    let is_let = in_conjunction && (word == "IN" || code.before(at) == "IN");
    let end = match word {
        "/\\" if is_let => end_of_list(code, at),
        "IN" if is_let && deeper == at + 1 && code.word(deeper) == "/\\" => {
            (code.column(deeper) == column).then(|| end_of_list(code, deeper))?
        }
        "IN" if deeper == at + 1 && code.column(deeper) == column && !code.is_bullet(deeper) => {
            code.next_outdent(deeper, column)
        }
        "IN" | "THEN" | "ELSE" if deeper == at + 1 => return None,
        "[]" | "====" => return None,
        _ if is_junction(word) || column == 1 && code.tokens[at].is_name => return None,
        _ => deeper,
    };
    let may_be_sibling =
        |at: usize| code.starts_line(at) && code.is_bullet(at) && code.column(at) == bullet;
    let swallows_item = !is_let && (at + 1..end).any(may_be_sibling);
    // A junction of the other kind would take the whole list as its operand.
    let is_other = is_junction(code.word(end)) && (code.word(end) == "/\\") != in_conjunction;
    let joins_list = is_other && code.column(end) == column;
    (!swallows_item && !joins_list).then_some(end)
}

/// The first token after the list whose first bullet is at `at`.
pub(crate) fn end_of_list(code: &Code, at: usize) -> usize {
    let mut end = at;
    while code.word(end) == code.word(at) && code.column(end) == code.column(at) {
        end = code.next_outdent(end, code.column(at));
    }
    end
}
