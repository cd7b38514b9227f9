//! The operator symbols of TLA+: their spellings, fixity and precedence.
//! Precedence is a range, and two operators whose ranges overlap need parentheses.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fixity {
    Prefix,
    /// Infix, where `a op b op c` means `(a op b) op c`.
    Left,
    /// Infix, where `a op b op c` is refused.
    Infix,
    Postfix,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Operator {
    /// The first is the name under which the operator is defined.
    pub spellings: &'static [&'static str],
    pub fixity: Fixity,
    pub low: u8,
    pub high: u8,
}

impl Operator {
    pub(crate) fn name(&self) -> &'static str {
        self.spellings[0]
    }

    pub(crate) fn is_infix(&self) -> bool {
        matches!(self.fixity, Fixity::Left | Fixity::Infix)
    }

    pub(crate) fn binds_tighter_than(&self, other: &Operator) -> bool {
        self.low > other.high
    }
}

const fn op(fixity: Fixity, low: u8, high: u8, spellings: &'static [&'static str]) -> Operator {
    Operator {
        spellings,
        fixity,
        low,
        high,
    }
}

use Fixity::{Infix, Left, Postfix, Prefix};

/// What `-` means where an operand is expected.
pub(crate) const NEGATION: Operator = op(Prefix, 12, 12, &["-."]);

pub(crate) const OPERATORS: &[Operator] = &[
    NEGATION,
    op(Prefix, 4, 4, &[r"\lnot", "~", r"\neg", "¬"]),
    op(Prefix, 4, 15, &["[]", "□"]),
    op(Prefix, 4, 15, &["<>", "◇"]),
    op(Prefix, 4, 15, &["ENABLED"]),
    op(Prefix, 4, 15, &["UNCHANGED"]),
    op(Prefix, 10, 13, &["SUBSET"]),
    op(Prefix, 10, 13, &["UNION"]),
    op(Prefix, 10, 13, &["DOMAIN"]),
    op(Postfix, 15, 15, &["'"]),
    op(Postfix, 15, 15, &["^+", "⁺"]),
    op(Postfix, 15, 15, &["^*"]),
    op(Postfix, 15, 15, &["^#"]),
    op(Infix, 1, 1, &["=>", "⇒"]),
    op(Infix, 2, 2, &[r"\equiv", "<=>", "≡", "⇔"]),
    op(Infix, 2, 2, &["~>", "↝"]),
    op(Infix, 2, 2, &["-+->", "⇸"]),
    op(Left, 3, 3, &[r"\land", r"/\", "∧"]),
    op(Left, 3, 3, &[r"\lor", r"\/", "∨"]),
    op(Infix, 5, 5, &["="]),
    op(Infix, 5, 5, &["/=", "#", "≠"]),
    op(Infix, 5, 5, &[r"\in", "∈"]),
    op(Infix, 5, 5, &[r"\notin", "∉"]),
    op(Infix, 5, 5, &["<"]),
    op(Infix, 5, 5, &[">"]),
    op(Infix, 5, 5, &[r"\leq", "<=", "=<", "≤"]),
    op(Infix, 5, 5, &[r"\geq", ">=", "≥"]),
    op(Infix, 5, 5, &[r"\subseteq", "⊆"]),
    op(Infix, 5, 5, &[r"\subset", "⊂"]),
    op(Infix, 5, 5, &[r"\supseteq", "⊇"]),
    op(Infix, 5, 5, &[r"\supset", "⊃"]),
    op(Infix, 5, 5, &[r"\sqsubseteq", "⊑"]),
    op(Infix, 5, 5, &[r"\sqsubset", "⊏"]),
    op(Infix, 5, 5, &[r"\sqsupseteq", "⊒"]),
    op(Infix, 5, 5, &[r"\sqsupset", "⊐"]),
    op(Infix, 5, 5, &[r"\prec", "≺"]),
    op(Infix, 5, 5, &[r"\preceq", "⪯"]),
    op(Infix, 5, 5, &[r"\succ", "≻"]),
    op(Infix, 5, 5, &[r"\succeq", "⪰"]),
    op(Infix, 5, 5, &[r"\ll", "≪"]),
    op(Infix, 5, 5, &[r"\gg", "≫"]),
    op(Infix, 5, 5, &[r"\sim", "∼"]),
    op(Infix, 5, 5, &[r"\simeq", "≃"]),
    op(Infix, 5, 5, &[r"\approx", "≈"]),
    op(Infix, 5, 5, &[r"\asymp", "≍"]),
    op(Infix, 5, 5, &[r"\cong", "≅"]),
    op(Infix, 5, 5, &[r"\doteq", "≐"]),
    op(Infix, 5, 5, &[r"\propto", "∝"]),
    op(Infix, 5, 5, &["|-", "⊢"]),
    op(Infix, 5, 5, &["|=", "⊨"]),
    op(Infix, 5, 5, &["-|", "⊣"]),
    op(Infix, 5, 5, &["=|", "⫤"]),
    op(Infix, 5, 5, &[":=", "≔"]),
    op(Infix, 5, 5, &["::=", "⩴"]),
    op(Left, 5, 14, &[r"\cdot", "⋅"]),
    op(Left, 6, 6, &["@@"]),
    op(Infix, 7, 7, &[":>"]),
    op(Infix, 7, 7, &["<:"]),
    op(Infix, 8, 8, &[r"\"]),
    op(Left, 8, 8, &[r"\intersect", r"\cap", "∩"]),
    op(Left, 8, 8, &[r"\union", r"\cup", "∪"]),
    op(Infix, 9, 9, &["..", "‥"]),
    op(Infix, 9, 9, &["...", "…"]),
    op(Infix, 9, 13, &["!!", "‼"]),
    op(Left, 9, 13, &["$"]),
    op(Left, 9, 13, &["$$"]),
    op(Left, 9, 13, &["??", "⁇"]),
    op(Left, 9, 13, &["##"]),
    op(Left, 9, 13, &[r"\uplus", "⊎"]),
    op(Left, 9, 13, &[r"\sqcap", "⊓"]),
    op(Left, 9, 13, &[r"\sqcup", "⊔"]),
    op(Infix, 9, 14, &[r"\wr", "≀"]),
    op(Left, 10, 10, &["+"]),
    op(Left, 10, 10, &["++"]),
    op(Left, 10, 10, &[r"\oplus", "(+)", "⊕"]),
    op(Infix, 10, 11, &["%"]),
    op(Left, 10, 11, &["%%"]),
    op(Left, 10, 11, &["|"]),
    op(Left, 10, 11, &["||", "‖"]),
    op(Left, 10, 13, &[r"\times", r"\X", "×"]),
    op(Left, 11, 11, &["-"]),
    op(Left, 11, 11, &["--"]),
    op(Left, 11, 11, &[r"\ominus", "(-)", "⊖"]),
    op(Infix, 13, 13, &["/"]),
    op(Infix, 13, 13, &["//"]),
    op(Infix, 13, 13, &[r"\div", "÷"]),
    op(Infix, 13, 13, &[r"\oslash", "(/)", "⊘"]),
    op(Left, 13, 13, &["*"]),
    op(Left, 13, 13, &["**"]),
    op(Left, 13, 13, &["&"]),
    op(Left, 13, 13, &["&&"]),
    op(Left, 13, 13, &[r"\o", r"\circ", "∘"]),
    op(Left, 13, 13, &[r"\odot", "(.)", "⊙"]),
    op(Left, 13, 13, &[r"\otimes", r"(\X)", "⊗"]),
    op(Left, 13, 13, &[r"\star", "⋆"]),
    op(Left, 13, 13, &[r"\bigcirc", "◯"]),
    op(Left, 13, 13, &[r"\bullet", "●"]),
    op(Infix, 14, 14, &["^"]),
    op(Infix, 14, 14, &["^^"]),
];
