//! The parser's place among the tokens, the ways to take one, and the limits on depth.

use crate::ast::{Node, NodeKind};
use crate::operator::Operator;
use crate::token::{Kind, Token};
use crate::{Diagnostic, Name, Span, Wanted};

/// How deeply brackets, `IF`s, proofs and modules may nest.
pub const MAX_NESTING: usize = 128;

/// How tall an expression may grow through chains such as `a + b + c`.
pub const MAX_HEIGHT: usize = 512;

pub(super) type Parsed<T> = Result<T, Box<Diagnostic>>;

#[derive(Default)]
pub(super) struct Parser<'a> {
    pub(super) text: &'a str,
    /// The last is always `Kind::End`.
    pub(super) tokens: Vec<Token>,
    pub(super) position: usize,
    /// The first bullet of each list that is open, innermost last.
    pub(super) bullets: Vec<Token>,
    pub(super) nesting: usize,
    /// The height of the tallest expression inside the operand being read.
    pub(super) tallest: usize,
    pub(super) last_operator: Option<&'static Operator>,
    /// The level of each proof that is open, once its first step has fixed it.
    pub(super) proof_levels: Vec<Option<u64>>,
    pub(super) inner_modules: Vec<String>,
    pub(super) dependencies: Vec<Name>,
}

impl<'a> Parser<'a> {
    pub(super) fn peek(&self) -> Token {
        self.ahead(0)
    }

    pub(super) fn ahead(&self, distance: usize) -> Token {
        self.tokens[(self.position + distance).min(self.tokens.len() - 1)]
    }

    pub(super) fn previous(&self) -> Token {
        self.tokens[self.position.saturating_sub(1)]
    }

    pub(super) fn text_of(&self, token: Token) -> &'a str {
        &self.text[token.span.range()]
    }

    pub(super) fn at(&self, symbol: &str) -> bool {
        self.peek().is(symbol)
    }

    /// Whether the next token stands to the right of the innermost bullet.
    pub(super) fn is_indented(&self) -> bool {
        self.bullets
            .last()
            .is_none_or(|bullet| bullet.column < self.peek().column)
    }

    pub(super) fn bump(&mut self) -> Parsed<Token> {
        if !self.is_indented() {
            return Err(self.misaligned());
        }
        Ok(self.skip())
    }

    /// Takes a token wherever it stands.
    pub(super) fn skip(&mut self) -> Token {
        let token = self.peek();
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        self.last_operator = token.operator().or(self.last_operator);
        token
    }

    pub(super) fn eat(&mut self, symbol: &str) -> Parsed<bool> {
        if self.at(symbol) {
            self.bump().map(|_| true)
        } else {
            Ok(false)
        }
    }

    pub(super) fn expect(&mut self, symbol: &'static str) -> Parsed<Token> {
        if self.at(symbol) {
            self.bump()
        } else {
            Err(self.expected(Wanted::Symbol(symbol)))
        }
    }

    pub(super) fn close(&mut self, opener: Token, symbol: &'static str) -> Parsed<Token> {
        if self.at(symbol) {
            self.bump()
        } else {
            Err(self.unclosed(opener, symbol))
        }
    }

    pub(super) fn name(&mut self) -> Parsed<Name> {
        if self.peek().kind == Kind::Name {
            self.take_name()
        } else {
            Err(self.expected(Wanted::Name))
        }
    }

    /// The name of a field or a module, which may be a keyword.
    pub(super) fn word(&mut self) -> Parsed<Name> {
        if self.peek().is_reserved_word() {
            self.take_name()
        } else {
            self.name()
        }
    }

    /// Takes any token as a name.
    pub(super) fn take_name(&mut self) -> Parsed<Name> {
        Ok(self.bump()?.to_name(self.text))
    }

    /// One or more items, separated by commas.
    pub(super) fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",")? {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// The span from `start` to the last token taken.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.previous().span)
    }

    pub(super) fn node(&self, start: Span, kind: NodeKind) -> Node {
        Node {
            kind,
            span: self.since(start),
        }
    }

    pub(super) fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            let message = format!("this is nested more than {MAX_NESTING} levels deep");
            return Err(too_deep(self.peek().span, message));
        }
        self.nesting += 1;
        let result = rule(self);
        self.nesting -= 1;
        result
    }
}

pub(super) fn fail<T>(span: Span, message: impl Into<String>) -> Parsed<T> {
    Err(Box::new(Diagnostic::error(span, message)))
}

pub(super) fn too_deep(span: Span, message: String) -> Box<Diagnostic> {
    Box::new(Diagnostic::limit(span, message).with_hint("move a part into a definition of its own"))
}
