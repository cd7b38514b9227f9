//! The code of a text as a flat list, for tools that edit it.
//! It needs no parse, so it works on a broken module and on a fragment.

use std::ops::Range;

use crate::token::Kind;
use crate::{FileId, lexer, parser};

/// One token that is not a comment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lexeme<'a> {
    pub text: &'a str,
    pub range: Range<usize>,
    /// The column by which bullets align: from 1, with tab stops every eight.
    pub column: u32,
    pub is_name: bool,
    /// Whether it is the first token of a left-hand side of `==`.
    pub starts_definition: bool,
}

/// The tokens from the module's header on, or from the start if there is none.
pub fn lexemes(text: &str) -> Vec<Lexeme<'_>> {
    let start = lexer::find_header(text).unwrap_or(0);
    let mut starts_definition = false;
    let mut lexemes = Vec::new();
    for token in parser::parser_tokens(FileId::default(), text, start) {
        match token.kind {
            Kind::DefinitionStart => starts_definition = true,
            Kind::End => {}
            kind => lexemes.push(Lexeme {
                text: &text[token.span.range()],
                range: token.span.range(),
                column: token.column,
                is_name: kind == Kind::Name,
                starts_definition: std::mem::take(&mut starts_definition),
            }),
        }
    }
    lexemes
}
