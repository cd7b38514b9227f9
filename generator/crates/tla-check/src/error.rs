//! Why an evaluation stopped, and whether that says anything about the spec.

use std::fmt;

use tla_syntax::Span;

use crate::limits::{MAX_DEPTH, MAX_ELEMENTS, MAX_NESTING, MAX_WEIGHT};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, as data. The message is made from it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    #[error("the initial predicate gives no value to {}", .0.join(", "))]
    NoInitialValue(Vec<String>),
    #[error("this action gives no next value to {}", .0.join(", "))]
    NoNextValue(Vec<String>),
    #[error("an unbounded CHOOSE cannot be evaluated")]
    UnboundedChoose,
    #[error("an infinite set cannot be enumerated")]
    Infinite,
    #[error("a state cannot hold an infinite set or function")]
    InfiniteState,
    /// Any other error that TLC reports too.
    #[error("{0}")]
    Invalid(String),

    #[error("the budget of evaluation steps ran out")]
    OutOfSteps,
    #[error("the evaluation is nested more than {MAX_DEPTH} deep")]
    RecursionTooDeep,
    #[error("a value is nested more than {MAX_NESTING} deep")]
    ValueTooDeep,
    #[error(
        "a value is too large to build: the limits are {MAX_ELEMENTS} elements \
         and {MAX_WEIGHT} parts in all"
    )]
    ValueTooLarge,

    #[error("the built-in engine does not support {0}")]
    Unsupported(String),
    #[error(
        "the built-in engine does not support an infinite function, or a filter of an infinite set, inside another value"
    )]
    InfinitePart,
    /// An operator that no engine is allowed to run.
    #[error("`{operator}` is not run: the module {module} could reach files")]
    ReachesFiles { operator: String, module: String },
    /// One of the engine's own tables is full.
    #[error("{0}")]
    Capacity(String),
}

impl ErrorKind {
    /// The one rule for blame. A spent limit on steps, depth or size is the spec's failure, since
    /// the spec alone causes it, on every machine. Only what the engine lacks is the tool's.
    pub fn is_spec_fault(&self) -> bool {
        use ErrorKind::*;
        !matches!(
            self,
            Unsupported(_) | InfinitePart | ReachesFiles { .. } | Capacity(_)
        )
    }

    /// Whether the evaluation used up a limit, and so is costly to repeat.
    pub fn is_spent_limit(&self) -> bool {
        use ErrorKind::*;
        matches!(
            self,
            OutOfSteps | RecursionTooDeep | ValueTooDeep | ValueTooLarge
        )
    }
}

/// Boxed, so that the result of an evaluation is no larger than a value.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    /// Whether it is too late to do without the whole of an infinite value.
    is_final: bool,
    message: String,
    hint: Option<String>,
    span: Option<Span>,
    config_span: Option<Span>,
}

impl Error {
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// Whether it stands for an operator of a module that no engine is allowed to run.
    pub fn reaches_files(&self) -> bool {
        matches!(self.0.kind, ErrorKind::ReachesFiles { .. })
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The place in the spec's sources.
    pub fn span(&self) -> Option<Span> {
        self.0.span
    }

    /// The place in the configuration's sources, for a fault of the configuration.
    pub fn config_span(&self) -> Option<Span> {
        self.0.config_span
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind) -> Error {
        Error(Box::new(Details {
            message: kind.to_string(),
            kind,
            is_final: false,
            hint: None,
            span: None,
            config_span: None,
        }))
    }

    #[cold]
    pub(crate) fn fault(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Invalid(message.into()))
    }

    #[cold]
    pub(crate) fn unsupported(construct: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Unsupported(construct.to_string()))
    }

    /// Whether the expression has no value, as opposed to one that is out of the engine's reach.
    pub(crate) fn is_invalid(&self) -> bool {
        self.0.kind.is_spec_fault() && !self.0.kind.is_spent_limit()
    }

    /// Whether the elements of an infinite set were asked for, where they may yet be done without.
    pub(crate) fn is_infinite(&self) -> bool {
        self.0.kind == ErrorKind::Infinite && !self.0.is_final
    }

    /// Whether the value exists but could not be built whole.
    pub(crate) fn is_unbounded(&self) -> bool {
        use ErrorKind::*;
        matches!(self.0.kind, Infinite | InfinitePart | ValueTooLarge) && !self.0.is_final
    }

    fn turned_into(self, kind: ErrorKind) -> Error {
        let mut error = Error::new(kind);
        error.0.span = self.0.span;
        error
    }

    /// Marks the failure to keep a value inside another, where TLC would have kept it symbolic.
    #[cold]
    pub(crate) fn in_part(mut self) -> Error {
        self.0.is_final |= self.0.kind == ErrorKind::ValueTooLarge;
        match self.is_infinite() {
            true => self.turned_into(ErrorKind::InfinitePart),
            false => self,
        }
    }

    /// Marks a failure to list a set's elements as final: TLC cannot go lazy here either.
    #[cold]
    pub(crate) fn enumerated(mut self) -> Error {
        self.0.is_final |= self.is_infinite();
        self
    }

    /// The same for a value that is to become part of a state, and so must be finite throughout.
    #[cold]
    pub(crate) fn enumerated_whole(self) -> Error {
        match self.0.kind == ErrorKind::InfinitePart && !self.0.is_final {
            true => self.turned_into(ErrorKind::InfiniteState),
            false => self.enumerated(),
        }
    }

    /// Marks a failure to go lazy where TLC could have.
    #[cold]
    pub(crate) fn out_of_reach(self) -> Error {
        let mut error = self.in_part();
        error.0.is_final |= error.0.kind == ErrorKind::InfinitePart;
        error
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Error {
        self.0.hint = Some(hint.into());
        self
    }

    /// Sets the place, unless a more exact one is known.
    #[cold]
    pub(crate) fn at(mut self, span: Span) -> Error {
        self.0.span.get_or_insert(span);
        self
    }

    #[cold]
    pub(crate) fn moved_to(mut self, span: Span) -> Error {
        self.0.span = Some(span);
        self
    }

    pub(crate) fn in_config(mut self, span: Span) -> Error {
        self.0.config_span = Some(span);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}
