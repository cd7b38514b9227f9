//! Prepares tokens for the parser: drops comments and marks where each definition starts.
//! Nothing ends a definition in TLA+, so its start is found by looking back from its `==`.

use crate::operator::Fixity;
use crate::token::{Kind, Token};
use crate::{FileId, Span, lexer};

pub(crate) fn parser_tokens(file: FileId, text: &str, from: usize) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut after_last_definition = 0;
    for token in lexer::tokens(file, text, from).filter(|token| token.kind != Kind::Comment) {
        if token.is("==") {
            if let Some(start) = left_side(&tokens[after_last_definition..]) {
                let start = after_last_definition + start;
                tokens.insert(
                    start,
                    Token {
                        kind: Kind::DefinitionStart,
                        ..tokens[start]
                    },
                );
            }
            after_last_definition = tokens.len() + 1;
        }
        tokens.push(token);
    }
    let end = text.trim_end().len().max(from);
    tokens.push(Token {
        kind: Kind::End,
        span: Span::new(file, end, end),
        column: 0,
    });
    tokens
}

/// The token that a definition defines, given three tokens of which the first marks its start.
pub(crate) fn defined_name(window: &[Token]) -> Option<Token> {
    let &[mark, first, second] = window else {
        return None;
    };
    let is_symbol = second.operator().is_some() && first.fixed(Fixity::Prefix).is_none();
    (mark.kind == Kind::DefinitionStart).then_some(if is_symbol { second } else { first })
}

/// Where the left-hand side starts among the tokens that lead up to a `==`.
fn left_side(before: &[Token]) -> Option<usize> {
    let last = before.len().checked_sub(1)?;
    match before {
        [.., keyword, _] if matches!(keyword.symbol(), "THEOREM" | "LEMMA" | "AXIOM") => None,
        [.., closer] if closer.is(")") || closer.is("]") => {
            let opener = matching_opener(before)?;
            let named = opener
                .checked_sub(1)
                .filter(|&name| before[name].kind == Kind::Name);
            Some(named.unwrap_or(opener))
        }
        [.., operator] if operator.operator().is_some() => last.checked_sub(1),
        [.., name] if name.kind != Kind::Name => Some(last),
        [.., arrow, _, _] if arrow.is("<-") => Some(last),
        [.., left, operator, _] if left.kind == Kind::Name && operator.infix().is_some() => {
            Some(last - 2)
        }
        [.., operator, _] if operator.fixed(Fixity::Prefix).is_some() => Some(last - 1),
        _ => Some(last),
    }
}

fn matching_opener(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0_isize;
    tokens.iter().rposition(|token| {
        match token.symbol() {
            ")" | "]" => depth += 1,
            "(" | "[" => depth -= 1,
            _ => {}
        }
        depth == 0
    })
}
