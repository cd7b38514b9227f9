//! Parses one file, from its module's header on.

use super::{Parser, errors, parser_tokens};
use crate::ast::Module;
use crate::token::Kind;
use crate::{Diagnostic, FileId, Name, Span, lexer};

pub(crate) struct ParsedFile {
    pub module: Module,
    /// The modules that it names and does not itself contain.
    pub dependencies: Vec<Name>,
    /// Where each identifier stands, in order.
    pub words: Vec<Span>,
}

pub(crate) fn parse(file: FileId, text: &str) -> Result<ParsedFile, Diagnostic> {
    let start = lexer::find_header(text).ok_or_else(|| errors::no_header(file, text))?;
    let mut parser = Parser {
        text,
        tokens: parser_tokens(file, text, start),
        ..Parser::default()
    };
    let module = parser.module().map_err(|error| parser.root_cause(*error))?;
    let words = parser.tokens[..parser.position]
        .iter()
        .filter(|token| token.kind == Kind::Name || token.is_reserved_word());
    Ok(ParsedFile {
        module,
        words: words.map(|token| token.span).collect(),
        dependencies: parser.dependencies,
    })
}
