//! What a diagnostic is about, as data for tools that act on it. Its message is made from this.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiagnosticKind {
    #[error("there is no module header, so this is not a TLA+ module")]
    NoHeader,
    #[error("there is no module named `{0}`")]
    UnknownModule(String),
    /// The grammar needs one thing, and the text has another.
    #[error("expected {wanted}, found {found}")]
    Expected { wanted: Wanted, found: String },
    #[error(
        "`{token}` belongs to an unfinished item of the `{bullet}` list on line {line}, \
         but is not indented past its bullet"
    )]
    Outdented {
        token: String,
        bullet: String,
        /// Where the bullet stands.
        line: u32,
        column: u32,
    },
    #[error("`{0}` cannot be chained without parentheses")]
    Chained(String),
    #[error("`{0}` and `{1}` cannot be mixed without parentheses")]
    Mixed(String, String),
    #[error("`{0}` is not defined")]
    Undefined(String),
    #[error("`{0}` is used before it is defined")]
    UsedTooEarly(String),
    #[error("`{name}` is used in its own definition")]
    UsedInOwnDefinition { name: String, arguments: usize },
    #[error("`{name}` is already defined {origin}")]
    Redefined { name: String, origin: Origin },
    #[error("`{name}` takes {}, but is given {}", count(*taken, "argument"), or_none(*given))]
    ArgumentCount {
        name: String,
        taken: usize,
        given: usize,
        /// The library module that defines it, if one does.
        library: Option<String>,
    },
    /// The operand has a level that `UNCHANGED` does not take, which is described.
    #[error("{0} cannot be the operand of `UNCHANGED`")]
    UnchangedOperand(&'static str),
    /// Any other, on which no tool acts.
    #[error("{0}")]
    Other(String),
}

/// What the grammar needs at some place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Symbol(&'static str),
    Name,
    Expression,
    Definition,
    /// The first step of the path in an `EXCEPT`.
    PathStep,
    /// What follows the first expression in square brackets.
    BracketForm,
    Described(&'static str),
}

/// Where a name got its first meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Library(String),
    Line(u32),
    OtherFile(String, u32),
}

/// An edit that would likely mend the text. It is among the hints too, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Suggestion {
    RemoveComma,
    RemoveBullet,
    Extend(&'static str),
    Rename(String),
}

impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Wanted::Symbol(symbol) => return write!(f, "`{symbol}`"),
            Wanted::Name => "a name",
            Wanted::Expression => "an expression",
            Wanted::Definition => "a definition",
            Wanted::PathStep => "`[` or `.` after `!`",
            Wanted::BracketForm => "`EXCEPT`, `->` or `]_`",
            Wanted::Described(text) => text,
        })
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Origin::Library(module) => write!(f, "by the module {module}"),
            Origin::Line(line) => write!(f, "on line {line}"),
            Origin::OtherFile(file, line) => write!(f, "in {file}, line {line}"),
        }
    }
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Suggestion::RemoveComma => f.write_str("remove the comma at the end of the list"),
            Suggestion::RemoveBullet => f.write_str("remove the bullet before this keyword"),
            Suggestion::Extend(module) => write!(f, "add `{module}` to `EXTENDS`"),
            Suggestion::Rename(name) => write!(f, "`{name}` is in scope; is that what you meant?"),
        }
    }
}

pub(crate) fn count(number: usize, noun: &str) -> String {
    match number {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{number} {noun}s"),
    }
}

fn or_none(number: usize) -> String {
    match number {
        0 => "none".to_owned(),
        _ => number.to_string(),
    }
}
