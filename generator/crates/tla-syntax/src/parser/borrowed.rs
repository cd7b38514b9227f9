//! Recognises the habits that authors bring from programming languages.
//! The grammar reads past some, such as `!=` and `//`, so these are looked for once it has failed.

use rustc_hash::FxHashSet;

use super::{Parser, defined_name};
use crate::operator::Fixity;
use crate::token::{Kind, Token};
use crate::{Diagnostic, Span, Wanted};

pub(super) const COMPARISON: &str = "`==` defines a name; to compare two values, write `=`";
pub(super) const EMPTY_COLLECTIONS: &str =
    "`[]` means always; the empty sequence or function is `<<>>`, and the empty set `{}`";
const COMMENTS: &str = r"a comment starts with `\*`, or stands between `(*` and `*)`";
const INEQUALITY: &str = "inequality is written `#` or `/=`";

/// How many tokens of the line before an error's own may have caused it, as in `a !=` or `a &&`.
const CARRIED_TOKENS: usize = 2;

/// The error for a `!=`. It can also pass the grammar, as the selector `=` after a `!`.
pub(crate) fn not_equal(span: Span) -> Diagnostic {
    Diagnostic::error(span, "`!=` is not an operator of TLA+").with_hint(INEQUALITY)
}

impl Parser<'_> {
    /// The first symbol of another language on the line that leads up to an error.
    pub(super) fn borrowed_symbol(&self, error: Span) -> Option<Diagnostic> {
        let line_start = self.text[..error.start as usize].rfind('\n').unwrap_or(0);
        let tokens_before = |offset| {
            self.tokens
                .partition_point(|token| (token.span.start as usize) < offset)
        };
        // The first token is the header, so each of these has one before it.
        let first = tokens_before(line_start)
            .saturating_sub(CARRIED_TOKENS)
            .max(1);
        let own = self.own_symbols();
        (first..tokens_before(error.start as usize + 1))
            .filter(|&index| !own.contains(self.text_of(self.tokens[index])))
            .find_map(|index| self.borrowed_at(index))
            .or_else(|| self.comparison(error))
    }

    fn borrowed_at(&self, index: usize) -> Option<Diagnostic> {
        let (before, token) = (self.tokens[index - 1], self.tokens[index]);
        let after = &self.tokens[index + 1..];
        let is_word = |at: usize| after.get(at).is_some_and(|next| next.kind == Kind::Name);
        let rest = &self.text[token.span.start as usize..];
        let symbol = ["!=", "/*", "+=", "-=", "*=", "~="]
            .into_iter()
            .find(|pair| rest.starts_with(pair))
            .unwrap_or(self.text_of(token));
        let span = Span {
            end: token.span.start + symbol.len() as u32,
            ..token.span
        };
        let is_prefix = wants_operand(before);
        let (cause, hint) = match symbol {
            "!=" => return Some(not_equal(span)),
            "~=" => ("is not an operator of TLA+", INEQUALITY),
            // After a comma, `!field` is a slip in an `EXCEPT`.
            "!" | "!!"
                if is_prefix && !before.is(",") && (is_word(0) || rest.starts_with("!(")) =>
            {
                ("is not negation in TLA+", "negation is written `~`")
            }
            "&&" => ("is not conjunction in TLA+", r"conjunction is written `/\`"),
            "||" => ("is not disjunction in TLA+", r"disjunction is written `\/`"),
            ":=" => (
                "is not assignment in TLA+",
                "write `=`, as in `x' = value` and `![key] = value`; a definition takes `==`",
            ),
            "+=" | "-=" | "*=" => (
                "is not an operator of TLA+",
                "write the whole value: `x' = x + 1`",
            ),
            "//" => (
                "does not start a comment in TLA+",
                r"a comment starts with `\*`, and integer division is `\div`",
            ),
            "/*" => ("does not start a comment in TLA+", COMMENTS),
            "#" | "--" if self.starts_line(token) && is_word(0) && is_word(1) => {
                ("does not start a comment in TLA+", COMMENTS)
            }
            "'" if is_prefix && is_word(0) => (
                "does not start a string in TLA+",
                "strings take double quotes",
            ),
            _ => return None,
        };
        Some(Diagnostic::error(span, format!("`{symbol}` {cause}")).with_hint(hint))
    }

    /// What the module defines, and the symbols that it declares, as in `CONSTANT _ // _`.
    fn own_symbols(&self) -> FxHashSet<&str> {
        let defined = self.tokens.windows(3).filter_map(defined_name);
        let pairs = self.tokens.windows(2);
        let declared = pairs.filter(|pair| pair[0].is("_")).map(|pair| pair[1]);
        defined
            .chain(declared)
            .map(|token| self.text_of(token))
            .collect()
    }

    /// A `==` whose left side stands in the middle of a line, where an operand is wanted.
    fn comparison(&self, error: Span) -> Option<Diagnostic> {
        let (before, found) = (self.previous(), self.peek());
        let mut pairs = self.tokens[self.position..].windows(2);
        let &[left, sign] = pairs.find(|pair| pair[1].is("=="))? else {
            return None;
        };
        let is_comparison = found.kind == Kind::DefinitionStart
            && found.span == error
            && (wants_operand(before) || before.is("."))
            && !self.starts_line(found)
            && !self.starts_line(left);
        is_comparison.then(|| {
            Diagnostic::error(sign.span, "`==` cannot stand inside an expression")
                .with_hint(COMPARISON)
        })
    }

    /// A hint from the tokens around the one that was not wanted.
    pub(super) fn borrowed_hint(&self, wanted: Wanted) -> Option<String> {
        self.unknown_symbol()
            .or_else(|| self.borrowed_word(wanted).map(str::to_owned))
            .or_else(|| self.lower_case_keyword())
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

    fn borrowed_word(&self, wanted: Wanted) -> Option<&'static str> {
        let [before, found, after] =
            [self.previous(), self.peek(), self.ahead(1)].map(|token| self.text_of(token));
        Some(match (before, found, after) {
            (_, "#" | "--", _) if self.starts_line(self.peek()) => COMMENTS,
            (_, "<>", _) if !self.starts_line(self.peek()) => INEQUALITY,
            (_, "ELSIF" | "ELSEIF" | "ELIF", _) => "write `ELSE IF`",
            (_, "END" | "ENDIF" | "FI", _) => "nothing closes an `IF`, a `LET` or a `CASE`",
            (_, "not", "in") => r"write `\notin`",
            (_, "in", _) if wanted != Wanted::Symbol("IN") => {
                r"membership is written `\in`, and `LET` and `IN` in capitals"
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
            ("++" | "--", ..) => "nothing is changed in place: write `x' = x + 1`",
            (_, "<<", _) if self.previous().kind == Kind::Number => {
                "there is no shift: write `a * 2^n`"
            }
            (_, "|->", _) => {
                r"a record is `[name |-> e]`, a function `[x \in S |-> e]`, and a single pair `key :> e`"
            }
            _ => return None,
        })
    }

    /// A keyword that starts an operand passes for a name, so the error comes one token later.
    fn lower_case_keyword(&self) -> Option<String> {
        let word = match [self.previous(), self.peek()].map(|token| self.text_of(token)) {
            [word @ ("if" | "let" | "case" | "choose" | "unchanged"), _]
            | [_, word @ ("then" | "else" | "in" | "except")]
            | [
                _,
                word @ ("extends" | "variable" | "variables" | "constant" | "constants"),
            ] => word,
            _ => return None,
        };
        Some(format!(
            "keywords are written in capitals: `{}`",
            word.to_uppercase()
        ))
    }
}

/// Whether an operand must follow the token.
fn wants_operand(token: Token) -> bool {
    match token.operator() {
        Some(operator) => operator.fixity != Fixity::Postfix,
        None => matches!(
            token.symbol(),
            "(" | "{"
                | "["
                | "<<"
                | ","
                | ":"
                | "=="
                | "->"
                | "|->"
                | "IF"
                | "THEN"
                | "ELSE"
                | "CASE"
                | "IN"
        ),
    }
}
