//! Words the parser's errors, and guesses from the nearby tokens what the author meant.
//! The habits brought from other languages are in `borrowed`.

use super::Parser;
use super::borrowed::{COMPARISON, EMPTY_COLLECTIONS};
use crate::token::{Flaw, Kind, MODULE_END, Token};
use crate::{Diagnostic, DiagnosticKind, FileId, Severity, Source, Span, Suggestion, Wanted};

pub(super) fn no_header(file: FileId, text: &str) -> Diagnostic {
    let span = text.find("MODULE").map_or(Span::new(file, 0, 0), |at| {
        Span::new(file, at, at + "MODULE".len())
    });
    Diagnostic::new(span, DiagnosticKind::NoHeader).with_hint(
        "a module starts with `---- MODULE Name ----`, with at least four dashes on each side",
    )
}

pub(crate) fn invalid_token(span: Span, flaw: Flaw, text: &str) -> Diagnostic {
    let (message, hint) = match flaw {
        Flaw::OpenComment => {
            let opener = Span {
                end: span.start + 2,
                ..span
            };
            return Diagnostic::error(opener, "this comment is never closed")
                .with_hint("comments nest, so every `(*` inside one needs its own `*)`");
        }
        Flaw::OpenString => (
            "this string is not closed on its line".to_owned(),
            "end it with `\"`",
        ),
        Flaw::Escape => (
            "this string has an unknown escape".to_owned(),
            r#"the escapes are \\, \", \n, \t, \r and \f"#,
        ),
        Flaw::Character => {
            let hint = match text {
                ";" => {
                    r"TLA+ has no statements: join formulas with `/\`, and put nothing between definitions"
                }
                "`" => "remove Markdown fences and quotes from inside the module",
                "?" => "a conditional is written `IF c THEN a ELSE b`",
                "“" | "”" | "‘" | "’" => "strings take straight double quotes",
                _ => "it may appear only in a comment or a string",
            };
            (
                format!(
                    "the character `{}` is not part of TLA+",
                    text.escape_debug()
                ),
                hint,
            )
        }
    };
    Diagnostic::error(span, message).with_hint(hint)
}

impl Parser<'_> {
    /// What to report, given the error at which the grammar stopped.
    pub(super) fn root_cause(&self, error: Diagnostic) -> Diagnostic {
        let error = self.invalid_token_ahead().unwrap_or(error);
        if error.severity == Severity::Limit {
            return error;
        }
        self.borrowed_symbol(error.span).unwrap_or(error)
    }

    /// SANY scans as far as the next `==` before it parses, so a bad character there comes first.
    fn invalid_token_ahead(&self) -> Option<Diagnostic> {
        let ahead = self.tokens[self.position..].iter();
        let mut scanned = ahead.take_while(|token| {
            !matches!(
                token.symbol(),
                "==" | "THEOREM" | "LEMMA" | "AXIOM" | MODULE_END
            )
        });
        scanned.find_map(|&token| match token.kind {
            Kind::Invalid(flaw) => Some(invalid_token(token.span, flaw, self.text_of(token))),
            _ => None,
        })
    }

    pub(super) fn expected(&self, wanted: Wanted) -> Box<Diagnostic> {
        let found = self.peek();
        let description = match found.kind {
            Kind::End => "the end of the file".to_owned(),
            Kind::DefinitionStart => "the start of a definition".to_owned(),
            _ if found.is(MODULE_END) => "the end of the module".to_owned(),
            _ => format!("`{}`", self.text_of(found)),
        };
        let kind = DiagnosticKind::Expected {
            wanted,
            found: description,
        };
        let error = Diagnostic::new(found.span, kind);
        Box::new(match self.borrowed_hint(wanted) {
            Some(hint) => error.with_hint(hint),
            None => self.misplaced(wanted, error),
        })
    }

    pub(super) fn expected_item(&self) -> Box<Diagnostic> {
        let mut error = self.expected(Wanted::Definition);
        if error.hints.is_empty() {
            let hint = match (
                self.peek().kind,
                self.peek().symbol(),
                self.ahead(1).symbol(),
            ) {
                (Kind::End, ..) => "a module ends with a line of `====`",
                (Kind::Name, _, "=" | ":=") => "a definition takes `==`",
                (_, ")" | "]" | "}" | ">>", _) => "no bracket is open here",
                (_, "IN", _) => "no `LET` is open here",
                (_, "ELSE" | "THEN", _) => "no `IF` is open here",
                _ => {
                    r"what comes before is already complete: an operator such as `/\`, a comma or a `==` may be missing"
                }
            };
            error.hints.push(hint.to_owned());
        }
        error
    }

    pub(super) fn unclosed(&self, opener: Token, closer: &'static str) -> Box<Diagnostic> {
        let mut error = self.expected(Wanted::Symbol(closer));
        error.hints.push(format!(
            "the `{}` on line {} needs its `{closer}`",
            self.text_of(opener),
            self.line_of(opener)
        ));
        error
    }

    pub(super) fn misaligned(&self) -> Box<Diagnostic> {
        let token = self.peek();
        let bullet = self.bullets.last().copied().unwrap_or(token);
        let kind = DiagnosticKind::Outdented {
            token: self.text_of(token).to_owned(),
            bullet: self.text_of(bullet).to_owned(),
            line: self.line_of(bullet),
            column: bullet.column,
        };
        let hint = format!(
            "finish the item first, or move this to the right of column {}",
            bullet.column
        );
        let mut error = Diagnostic::new(token.span, kind);
        if self.previous().is("[]") {
            error.hints.push(EMPTY_COLLECTIONS.to_owned());
        }
        Box::new(error.with_hint(hint))
    }

    pub(super) fn precedence_conflict(&self, left: Token, right: Token) -> Box<Diagnostic> {
        let (first, second) = (self.text_of(left), self.text_of(right));
        let kind = match first == second {
            true => DiagnosticKind::Chained(first.to_owned()),
            false => DiagnosticKind::Mixed(first.to_owned(), second.to_owned()),
        };
        let hint = if self.is_bullet(left) && self.is_bullet(right) && self.starts_line(right) {
            "the bullets of one list must all be the same and in the same column; indent a nested list further".to_owned()
        } else if left.is("=") && right.is("=") && self.line_of(left) < self.line_of(right) {
            r"if this line starts a definition, write `==`; if it is another conjunct, start it with `/\`".to_owned()
        } else if left.is("UNCHANGED") && right.is("'") {
            "`UNCHANGED x` already means `x' = x`, so drop the prime".to_owned()
        } else if right.is("|") {
            r"a set is filtered with a colon: `{x \in S : condition}`".to_owned()
        } else {
            format!(
                "the `{first}` is on line {}; put parentheses around the part that comes first",
                self.line_of(left)
            )
        };
        Box::new(Diagnostic::new(right.span, kind).with_hint(hint))
    }

    fn line_of(&self, token: Token) -> u32 {
        Source::new("", self.text).position(token.span.start).line
    }

    pub(super) fn starts_line(&self, token: Token) -> bool {
        self.text[..token.span.start as usize]
            .trim_end_matches([' ', '\t'])
            .ends_with('\n')
    }

    /// Adds the hint that fits what was wanted and what was found, if one does.
    fn misplaced(&self, wanted: Wanted, error: Diagnostic) -> Diagnostic {
        use Wanted::*;
        let found = self.peek();
        let starts_definition = found.kind == Kind::DefinitionStart;
        let hint = match (wanted, found.symbol()) {
            _ if found.is("==") || starts_definition && !self.starts_line(found) => COMPARISON,
            _ if self.previous().is(",")
                && (starts_definition
                    || matches!(
                        found.symbol(),
                        ")" | "]" | "}" | ">>" | "VARIABLE" | "CONSTANT"
                    )) =>
            {
                return error.suggesting(Suggestion::RemoveComma);
            }
            (Definition, "WF_" | "SF_") => {
                "a name cannot start with `WF_` or `SF_`, which are keywords"
            }
            (Symbol(":" | r"\in"), r"\subseteq") => {
                r"to range over subsets, write `s \in SUBSET S`"
            }
            (Symbol("|->"), "]" | "]_") => {
                r"`[x \in S` starts a function; put the membership test in parentheses"
            }
            (PathStep, _) => "a field is changed with `!.field = value`",
            (Symbol(keyword @ ("ELSE" | "IN" | "THEN")), _)
                if self.is_bullet(found) && self.ahead(1).is(keyword) =>
            {
                return error.suggesting(Suggestion::RemoveBullet);
            }
            (_, "EXTENDS") => "a module has one `EXTENDS`, directly after its header",
            (_, "LAMBDA") => {
                r"`LAMBDA` can only be an operator's argument; a function is `[x \in S |-> e]`"
            }
            (_, "EXCEPT") => "`EXCEPT` needs its own brackets: `[f EXCEPT ![key] = value]`",
            (_, "OTHER") => "the last arm of a `CASE` is `[] OTHER -> value`",
            (_, "->") => "the arms of a `CASE` are separated by `[]`",
            (Symbol("ELSE"), _) => {
                "every `IF` has an `ELSE`; in an action it is often `UNCHANGED` or `TRUE`"
            }
            (Symbol("!"), _) => {
                "each change in an `EXCEPT` starts with `!`, as in `![key] = value` or `!.field = value`"
            }
            (Symbol("_"), _) => "a declaration shows its parameters as underscores: `F(_, _)`",
            (BracketForm, "," | "]") => {
                "a sequence is written `<<a, b>>`, and a step formula `[Next]_vars`"
            }
            (Symbol(":"), _) => r"a quantifier or `CHOOSE` is written `\E x \in S : condition`",
            (Symbol(r"\in"), _) => {
                r"only `name \in Set` may stand here; put a condition into `{x \in S : condition}`"
            }
            (Expression, _) if starts_definition => {
                "finish the expression above; or, if this line compares two values, write `=` for its `==`"
            }
            (Name, _) if found.is_reserved_word() => "this word is reserved; choose another name",
            _ => return error,
        };
        error.with_hint(hint)
    }
}
