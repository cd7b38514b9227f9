//! Says how to colour a text, from its tokens alone.
//! So it works on a module that does not parse, on a fragment and on a configuration.

use std::ops::Range;

use crate::token::{Flaw, Kind, MODULE_END, MODULE_START, SEPARATOR, Token};
use crate::{FileId, lexer, parser};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Comment,
    Keyword,
    Operator,
    Number,
    String,
    /// The name being defined.
    Definition,
}

/// The coloured stretches of a text, in order. The gaps between them are plain.
pub fn highlight(text: &str) -> Vec<(Highlight, Range<usize>)> {
    let start = lexer::find_header(text).unwrap_or(0);
    let code = parser::parser_tokens(FileId::default(), text, start);
    let defined: Vec<_> = code
        .windows(3)
        .filter_map(parser::defined_name)
        .map(|token| token.span)
        .collect();
    let prose = |range: Range<usize>| {
        (!text[range.clone()].trim().is_empty()).then_some((Highlight::Comment, range))
    };
    let mut stretches = Vec::new();
    stretches.extend(prose(0..start));
    let last_rule = code.iter().rfind(|token| token.is(MODULE_END));
    let end = last_rule.map_or(text.len(), |rule| rule.span.end as usize);
    for token in lexer::tokens(FileId::default(), &text[..end], start) {
        let is_defined = defined.binary_search(&token.span).is_ok();
        let colour = if is_defined {
            Some(Highlight::Definition)
        } else {
            colour(token, &text[token.span.range()])
        };
        stretches.extend(colour.map(|colour| (colour, token.span.range())));
    }
    stretches.extend(prose(end..text.len()));
    stretches
}

fn colour(token: Token, text: &str) -> Option<Highlight> {
    Some(match token.kind {
        Kind::Comment | Kind::Invalid(Flaw::OpenComment) => Highlight::Comment,
        Kind::String | Kind::Invalid(Flaw::OpenString | Flaw::Escape) => Highlight::String,
        Kind::Number | Kind::Step => Highlight::Number,
        Kind::Keyword(_) | Kind::Punctuation(MODULE_START | MODULE_END | SEPARATOR) => {
            Highlight::Keyword
        }
        Kind::Name if matches!(text, "TRUE" | "FALSE" | "BOOLEAN" | "STRING") => Highlight::Keyword,
        Kind::Operator(_) if token.is_reserved_word() => Highlight::Keyword,
        Kind::Operator(_) | Kind::Punctuation("==" | "->" | "<-" | "|->") => Highlight::Operator,
        _ => return None,
    })
}
