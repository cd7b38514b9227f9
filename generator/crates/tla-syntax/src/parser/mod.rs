//! A recursive-descent parser that accepts what SANY's grammar does, and stops at the first error.
//! This file holds the cursor; the grammar is in the files beside it.

mod borrowed;
mod brackets;
mod errors;
mod expression;
mod forms;
mod module;
mod proof;
mod stream;

use crate::ast::{Module, Node, NodeKind};
use crate::operator::Operator;
use crate::token::{Kind, Token};
use crate::{Diagnostic, FileId, Name, Span, Wanted, lexer};

pub(crate) use borrowed::not_equal;
pub(crate) use errors::invalid_token;
pub(crate) use stream::{defined_name, parser_tokens};

/// How deeply brackets, `IF`s, proofs and modules may nest.
pub const MAX_NESTING: usize = 128;

/// How tall an expression may grow through chains such as `a + b + c`.
pub const MAX_HEIGHT: usize = 512;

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

type Parsed<T> = Result<T, Box<Diagnostic>>;

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    /// The last is always `Kind::End`.
    tokens: Vec<Token>,
    position: usize,
    /// The first bullet of each list that is open, innermost last.
    bullets: Vec<Token>,
    nesting: usize,
    /// The height of the tallest expression inside the operand being read.
    tallest: usize,
    last_operator: Option<&'static Operator>,
    /// The level of each proof that is open, once its first step has fixed it.
    proof_levels: Vec<Option<u64>>,
    inner_modules: Vec<String>,
    dependencies: Vec<Name>,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Token {
        self.ahead(0)
    }

    fn ahead(&self, distance: usize) -> Token {
        self.tokens[(self.position + distance).min(self.tokens.len() - 1)]
    }

    fn previous(&self) -> Token {
        self.tokens[self.position.saturating_sub(1)]
    }

    fn text_of(&self, token: Token) -> &'a str {
        &self.text[token.span.range()]
    }

    fn at(&self, symbol: &str) -> bool {
        self.peek().is(symbol)
    }

    /// Whether the next token stands to the right of the innermost bullet.
    fn is_indented(&self) -> bool {
        self.bullets
            .last()
            .is_none_or(|bullet| bullet.column < self.peek().column)
    }

    fn bump(&mut self) -> Parsed<Token> {
        if !self.is_indented() {
            return Err(self.misaligned());
        }
        Ok(self.skip())
    }

    /// Takes a token wherever it stands.
    fn skip(&mut self) -> Token {
        let token = self.peek();
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        self.last_operator = token.operator().or(self.last_operator);
        token
    }

    fn eat(&mut self, symbol: &str) -> Parsed<bool> {
        if self.at(symbol) {
            self.bump().map(|_| true)
        } else {
            Ok(false)
        }
    }

    fn expect(&mut self, symbol: &'static str) -> Parsed<Token> {
        if self.at(symbol) {
            self.bump()
        } else {
            Err(self.expected(Wanted::Symbol(symbol)))
        }
    }

    fn close(&mut self, opener: Token, symbol: &'static str) -> Parsed<Token> {
        if self.at(symbol) {
            self.bump()
        } else {
            Err(self.unclosed(opener, symbol))
        }
    }

    fn name(&mut self) -> Parsed<Name> {
        if self.peek().kind == Kind::Name {
            self.take_name()
        } else {
            Err(self.expected(Wanted::Name))
        }
    }

    /// The name of a field or a module, which may be a keyword.
    fn word(&mut self) -> Parsed<Name> {
        if self.peek().is_reserved_word() {
            self.take_name()
        } else {
            self.name()
        }
    }

    /// Takes any token as a name.
    fn take_name(&mut self) -> Parsed<Name> {
        Ok(self.bump()?.to_name(self.text))
    }

    /// One or more items, separated by commas.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",")? {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// The span from `start` to the last token taken.
    fn since(&self, start: Span) -> Span {
        start.to(self.previous().span)
    }

    fn node(&self, start: Span, kind: NodeKind) -> Node {
        Node {
            kind,
            span: self.since(start),
        }
    }

    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            let message = format!("this is nested more than {MAX_NESTING} levels deep");
            return Err(errors::too_deep(self.peek().span, message));
        }
        self.nesting += 1;
        let result = rule(self);
        self.nesting -= 1;
        result
    }
}

fn fail<T>(span: Span, message: impl Into<String>) -> Parsed<T> {
    Err(Box::new(Diagnostic::error(span, message)))
}
