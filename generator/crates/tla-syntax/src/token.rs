//! The tokens of TLA+.
//! Keywords and punctuation carry one standard spelling, by which the parser asks for them.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::operator::{Fixity, OPERATORS, Operator};
use crate::{Name, Span};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
    /// The column by which bullets align: from 1, with tab stops every eight.
    pub column: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Name,
    Number,
    String,
    Keyword(&'static str),
    Punctuation(&'static str),
    Operator(&'static Operator),
    /// A proof step's number, such as `<1>a.`
    Step,
    Comment,
    Invalid(Flaw),
    /// Has no text: it is put before the left-hand side of each `==`.
    DefinitionStart,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Character,
    OpenComment,
    OpenString,
    Escape,
}

pub(crate) const MODULE_START: &str = "---- MODULE";
pub(crate) const SEPARATOR: &str = "----";
pub(crate) const MODULE_END: &str = "====";

impl Token {
    /// The standard spelling of a keyword, punctuation or operator; empty for the rest.
    pub(crate) fn symbol(&self) -> &'static str {
        match self.kind {
            Kind::Keyword(text) | Kind::Punctuation(text) => text,
            Kind::Operator(operator) => operator.name(),
            _ => "",
        }
    }

    pub(crate) fn is(&self, symbol: &str) -> bool {
        self.symbol() == symbol
    }

    pub(crate) fn operator(&self) -> Option<&'static Operator> {
        match self.kind {
            Kind::Operator(operator) => Some(operator),
            _ => None,
        }
    }

    pub(crate) fn fixed(&self, fixity: Fixity) -> Option<&'static Operator> {
        self.operator().filter(|operator| operator.fixity == fixity)
    }

    pub(crate) fn infix(&self) -> Option<&'static Operator> {
        self.operator().filter(|operator| operator.is_infix())
    }

    /// The token as a name, given its file's text. An operator takes its standard spelling.
    pub(crate) fn to_name(self, text: &str) -> Name {
        let written = &text[self.span.range()];
        Name {
            text: self
                .operator()
                .map_or(written, |operator| operator.name())
                .to_owned(),
            span: self.span,
        }
    }

    /// Whether this is a keyword made of letters, which may still name a field or a module.
    pub(crate) fn is_reserved_word(&self) -> bool {
        self.symbol()
            .starts_with(|first: char| first.is_ascii_uppercase() || first == '_')
    }
}

/// The token that exactly this text spells, if it is a fixed one.
pub(crate) fn fixed_token(text: &str) -> Option<Kind> {
    static TABLE: LazyLock<FxHashMap<&str, Kind>> = LazyLock::new(|| {
        let mut table = FxHashMap::default();
        for operator in OPERATORS {
            table.extend(
                operator
                    .spellings
                    .iter()
                    .map(|&text| (text, Kind::Operator(operator))),
            );
        }
        table.extend(KEYWORDS.split(' ').map(|text| (text, Kind::Keyword(text))));
        table.extend(
            PUNCTUATION
                .split(' ')
                .map(|text| (text, Kind::Punctuation(text))),
        );
        for (synonym, standard) in SYNONYMS {
            table.insert(synonym, table[standard]);
        }
        table
    });
    TABLE.get(text).copied()
}

/// The length in bytes of the longest symbol, `\sqsubseteq`.
pub(crate) const LONGEST_SYMBOL: usize = 11;

const KEYWORDS: &str = "ACTION ASSUME AXIOM BY CASE CHOOSE CONSTANT DEF DEFINE ELSE EXCEPT \
    EXTENDS HAVE HIDE IF IN INSTANCE LAMBDA LEMMA LET LOCAL MODULE NEW OBVIOUS OMITTED ONLY OTHER \
    PICK PROOF PROVE QED RECURSIVE SF_ STATE SUFFICES TAKE TEMPORAL THEN THEOREM USE VARIABLE WF_ \
    WITH WITNESS []ASSUME []PROVE \\A \\E \\AA \\EE";

const PUNCTUATION: &str = ", : :: . _ == ( ) [ ] ]_ { } << >> >>_ ! -> <- |->";

const SYNONYMS: &[(&str, &str)] = &[
    ("ACTIONS", "ACTION"),
    ("ASSUMPTION", "AXIOM"),
    ("CONSTANTS", "CONSTANT"),
    ("COROLLARY", "LEMMA"),
    ("DEFS", "DEF"),
    ("PROPOSITION", "LEMMA"),
    ("TEMPORALS", "TEMPORAL"),
    ("VARIABLES", "VARIABLE"),
    (r"\exists", r"\E"),
    (r"\forall", r"\A"),
    ("∃", r"\E"),
    ("∀", r"\A"),
    ("∷", "::"),
    ("≜", "=="),
    ("⟨", "<<"),
    ("⟩", ">>"),
    ("⟩_", ">>_"),
    ("→", "->"),
    ("←", "<-"),
    ("↦", "|->"),
];
