//! Words the parser's errors, and guesses from the nearby tokens what the author meant.
//! Most hints are for habits brought from programming languages.

use super::Parser;
use crate::token::{Flaw, Kind, MODULE_END, Token};
use crate::{Diagnostic, FileId, Source, Span};

pub(super) fn no_header(file: FileId, text: &str) -> Diagnostic {
    let span = text.find("MODULE").map_or(Span::new(file, 0, 0), |at| {
        Span::new(file, at, at + "MODULE".len())
    });
    Diagnostic::error(
        span,
        "there is no module header, so this is not a TLA+ module",
    )
    .with_hint(
        "a module starts with `---- MODULE Name ----`, with at least four dashes on each side",
    )
}

pub(super) fn too_deep(span: Span, message: String) -> Box<Diagnostic> {
    Box::new(Diagnostic::limit(span, message).with_hint("move a part into a definition of its own"))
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
    /// SANY scans as far as the next `==` before it parses, so a bad character there comes first.
    pub(super) fn prefer_invalid_token(&self, error: Diagnostic) -> Diagnostic {
        let ahead = self.tokens[self.position..].iter();
        let mut scanned = ahead.take_while(|token| {
            !matches!(
                token.symbol(),
                "==" | "THEOREM" | "LEMMA" | "AXIOM" | MODULE_END
            )
        });
        let invalid = scanned.find_map(|&token| match token.kind {
            Kind::Invalid(flaw) => Some(invalid_token(token.span, flaw, self.text_of(token))),
            _ => None,
        });
        invalid.unwrap_or(error)
    }

    pub(super) fn expected(&self, wanted: &str) -> Box<Diagnostic> {
        let found = self.peek();
        let description = match found.kind {
            Kind::End => "the end of the file".to_owned(),
            Kind::DefinitionStart => "the start of a definition".to_owned(),
            _ if found.is(MODULE_END) => "the end of the module".to_owned(),
            _ => format!("`{}`", self.text_of(found)),
        };
        let mut error = Diagnostic::error(
            found.span,
            format!("expected {wanted}, found {description}"),
        );
        error.hints.extend(self.unknown_symbol().or_else(|| {
            self.borrowed_syntax()
                .or_else(|| self.misplaced(wanted))
                .map(str::to_owned)
        }));
        Box::new(error)
    }

    pub(super) fn expected_item(&self) -> Box<Diagnostic> {
        let mut error = self.expected("a definition");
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

    pub(super) fn unclosed(&self, opener: Token, closer: &str) -> Box<Diagnostic> {
        let mut error = self.expected(&format!("`{closer}`"));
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
        let message = format!(
            "`{}` belongs to an unfinished item of the `{}` list on line {}, but is not indented past its bullet",
            self.text_of(token),
            self.text_of(bullet),
            self.line_of(bullet),
        );
        let hint = format!(
            "finish the item first, or move this to the right of column {}",
            bullet.column
        );
        let mut error = Diagnostic::error(token.span, message);
        if self.previous().is("[]") {
            error.hints.push(EMPTY_COLLECTIONS.to_owned());
        }
        Box::new(error.with_hint(hint))
    }

    pub(super) fn precedence_conflict(&self, left: Token, right: Token) -> Box<Diagnostic> {
        let (first, second) = (self.text_of(left), self.text_of(right));
        let message = if first == second {
            format!("`{first}` cannot be chained without parentheses")
        } else {
            format!("`{first}` and `{second}` cannot be mixed without parentheses")
        };
        let hint = if self.is_bullet(left) && self.is_bullet(right) && self.starts_line(right) {
            "the bullets of one list must all be the same and in the same column; indent a nested list further".to_owned()
        } else if left.is("=") && right.is("=") && self.line_of(left) < self.line_of(right) {
            r"if this line starts a definition, write `==`; if it is another conjunct, start it with `/\`".to_owned()
        } else if left.is("UNCHANGED") && right.is("'") {
            "`UNCHANGED x` already means `x' = x`, so drop the prime".to_owned()
        } else if right.is("|") {
            r"a set is filtered with a colon: `{x \in S : condition}`".to_owned()
        } else if matches!(first, "&&" | "||") || matches!(second, "&&" | "||") {
            r"write `/\` for `&&` and `\/` for `||`".to_owned()
        } else {
            format!(
                "the `{first}` is on line {}; put parentheses around the part that comes first",
                self.line_of(left)
            )
        };
        Box::new(Diagnostic::error(right.span, message).with_hint(hint))
    }

    fn line_of(&self, token: Token) -> u32 {
        Source::new("", self.text).position(token.span.start).line
    }

    fn starts_line(&self, token: Token) -> bool {
        self.text[..token.span.start as usize]
            .trim_end_matches([' ', '\t'])
            .ends_with('\n')
    }

    /// `\setminus` is read as `\` and the name `setminus`, so the error comes one token later.
    fn unknown_symbol(&self) -> Option<String> {
        let word = self.previous();
        let is_symbol =
            word.kind == Kind::Name && self.text[..word.span.start as usize].ends_with('\\');
        let meant = match self.text_of(word) {
            "setminus" => r"; set difference is `\` alone",
            "neq" | "ne" => "; inequality is `#`",
            "mod" => "; the remainder is `%`",
            _ => "",
        };
        is_symbol.then(|| {
            format!(
                r"`\{}` is not an operator of TLA+{meant}",
                self.text_of(word)
            )
        })
    }

    fn borrowed_syntax(&self) -> Option<&'static str> {
        let [before, found, after] =
            [self.previous(), self.peek(), self.ahead(1)].map(|token| self.text_of(token));
        Some(match (before, found, after) {
            ("!", "=", _) | (_, "!", "=") => "inequality is written `#` or `/=`",
            (_, "//" | "#" | "--", _) | (_, "/", "*") if self.starts_line(self.peek()) => COMMENTS,
            ("//", ..) | (_, "//", _) | ("/", "*", _) => COMMENTS,
            (_, "ELSIF" | "ELSEIF" | "ELIF", _) => "write `ELSE IF`",
            (_, "END" | "ENDIF" | "FI", _) => "nothing closes an `IF`, a `LET` or a `CASE`",
            (_, "then" | "else" | "in", _) | ("if" | "let", ..) => {
                "keywords are written in capitals"
            }
            (_, "AND" | "OR" | "and" | "or", _) | ("NOT" | "not", ..) => {
                r"the Boolean operators are `/\`, `\/` and `~`"
            }
            (_, "MOD" | "mod" | "DIV" | "div", _) => {
                r"write `%` for the remainder and `\div` for the quotient"
            }
            (_, "WHERE" | "where", _) => {
                r"filter a set with `{x \in S : condition}`, or name a value with `LET`"
            }
            ("(", ")", _) => "an operator without parameters is defined and used without `()`",
            ("[", "]", _) | ("[]", "," | "]" | ")", _) => EMPTY_COLLECTIONS,
            ("+" | "-" | "*", "=", _) => "there is no compound assignment: write `x' = x + 1`",
            (_, "'", _) if self.previous().kind != Kind::Name && before != "'" => {
                "strings take double quotes"
            }
            (_, "<<", _) if self.previous().kind == Kind::Number => {
                "there is no shift: write `a * 2^n`"
            }
            (_, "|->", _) => {
                r"a record is `[name |-> e]`, a function `[x \in S |-> e]`, and a single pair `key :> e`"
            }
            _ => return None,
        })
    }

    fn misplaced(&self, wanted: &str) -> Option<&'static str> {
        let found = self.peek();
        let starts_definition = found.kind == Kind::DefinitionStart;
        Some(match (wanted, found.symbol()) {
            _ if found.is("==") || starts_definition && !self.starts_line(found) => {
                "`==` defines a name; to compare two values, write `=`"
            }
            _ if self.previous().is(",")
                && (starts_definition
                    || matches!(
                        found.symbol(),
                        ")" | "]" | "}" | ">>" | "VARIABLE" | "CONSTANT"
                    )) =>
            {
                "remove the comma at the end of the list"
            }
            ("a definition", "WF_" | "SF_") => {
                "a name cannot start with `WF_` or `SF_`, which are keywords"
            }
            ("`:`" | r"`\in`", r"\subseteq") => r"to range over subsets, write `s \in SUBSET S`",
            ("`|->`", "]" | "]_") => {
                r"`[x \in S` starts a function; put the membership test in parentheses"
            }
            ("`[` or `.` after `!`", _) => "a field is changed with `!.field = value`",
            ("`ELSE`" | "`IN`" | "`THEN`", _)
                if self.is_bullet(found) && self.ahead(1).is(wanted.trim_matches('`')) =>
            {
                "remove the bullet before this keyword"
            }
            (_, "EXTENDS") => "a module has one `EXTENDS`, directly after its header",
            (_, "LAMBDA") => {
                r"`LAMBDA` can only be an operator's argument; a function is `[x \in S |-> e]`"
            }
            (_, "EXCEPT") => "`EXCEPT` needs its own brackets: `[f EXCEPT ![key] = value]`",
            (_, "OTHER") => "the last arm of a `CASE` is `[] OTHER -> value`",
            (_, "->") => "the arms of a `CASE` are separated by `[]`",
            ("`ELSE`", _) => {
                "every `IF` has an `ELSE`; in an action it is often `UNCHANGED` or `TRUE`"
            }
            ("`!`", _) => {
                "each change in an `EXCEPT` starts with `!`, as in `![key] = value` or `!.field = value`"
            }
            ("`_`", _) => "a declaration shows its parameters as underscores: `F(_, _)`",
            ("`EXCEPT`, `->` or `]_`", "," | "]") => {
                "a sequence is written `<<a, b>>`, and a step formula `[Next]_vars`"
            }
            ("`:`", _) => r"a quantifier or `CHOOSE` is written `\E x \in S : condition`",
            (r"`\in`", _) => {
                r"only `name \in Set` may stand here; put a condition into `{x \in S : condition}`"
            }
            ("a name", _) if found.is_reserved_word() => {
                "this word is reserved; choose another name"
            }
            _ => return None,
        })
    }
}

const COMMENTS: &str = r"a comment starts with `\*`, or stands between `(*` and `*)`";
const EMPTY_COLLECTIONS: &str =
    "`[]` means always; the empty sequence or function is `<<>>`, and the empty set `{}`";
