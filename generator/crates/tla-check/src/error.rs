//! Why an evaluation stopped: a fault of the spec, a spent budget, or a gap in this engine.
//! Only the first says anything about the spec.

use std::fmt;

use tla_syntax::Span;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// TLC would report an error too.
    Spec,
    /// The steps ran out, or a value or a recursion outgrew its limit.
    Budget,
    /// Valid TLA+ that this engine cannot evaluate.
    Unsupported,
}

/// Boxed, so that the result of an evaluation is no larger than a value.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    cause: Cause,
    message: String,
    hint: Option<String>,
    span: Option<Span>,
    config_span: Option<Span>,
}

/// Finer than the kind, since the evaluator recovers from some causes by going lazy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Fault,
    /// The elements of an infinite set were asked for.
    Infinite,
    /// An infinite set or function was to be kept inside another value.
    InfinitePart,
    TooLarge,
    TooDeep,
    OutOfSteps,
    Unsupported,
    ReachesFiles,
}

impl Error {
    pub fn kind(&self) -> ErrorKind {
        match self.0.cause {
            Cause::Fault | Cause::Infinite => ErrorKind::Spec,
            Cause::TooLarge | Cause::TooDeep | Cause::OutOfSteps => ErrorKind::Budget,
            Cause::Unsupported | Cause::InfinitePart | Cause::ReachesFiles => {
                ErrorKind::Unsupported
            }
        }
    }

    /// Whether it stands for an operator of a module that no engine is allowed to run.
    pub fn reaches_files(&self) -> bool {
        self.0.cause == Cause::ReachesFiles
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
    pub(crate) fn new(cause: Cause, message: impl Into<String>) -> Error {
        Error(Box::new(Details {
            cause,
            message: message.into(),
            hint: None,
            span: None,
            config_span: None,
        }))
    }

    #[cold]
    pub(crate) fn fault(message: impl Into<String>) -> Error {
        Error::new(Cause::Fault, message)
    }

    #[cold]
    pub(crate) fn unsupported(construct: impl fmt::Display) -> Error {
        let message = format!("the built-in engine does not support {construct}");
        Error::new(Cause::Unsupported, message)
    }

    #[cold]
    pub(crate) fn reaching_files(operator: &str, module: &str) -> Error {
        let message = format!("`{operator}` is not run: the module {module} could reach files");
        Error::new(Cause::ReachesFiles, message)
    }

    pub(crate) fn cause(&self) -> Cause {
        self.0.cause
    }

    /// Whether the value exists but could not be built whole.
    pub(crate) fn is_unbounded(&self) -> bool {
        matches!(
            self.0.cause,
            Cause::Infinite | Cause::InfinitePart | Cause::TooLarge
        )
    }

    /// Marks the failure to build a value that TLC would have kept symbolic.
    #[cold]
    pub(crate) fn in_part(self) -> Error {
        if self.0.cause != Cause::Infinite {
            return self;
        }
        let mut error = Error::unsupported("an infinite set or function inside another value");
        error.0.cause = Cause::InfinitePart;
        error.0.span = self.0.span;
        error
    }

    /// Marks a failure to list a set's elements as final: TLC cannot go lazy here either.
    #[cold]
    pub(crate) fn enumerated(mut self) -> Error {
        if self.0.cause == Cause::Infinite {
            self.0.cause = Cause::Fault;
        }
        self
    }

    /// The same for a value that is to become part of a state, and so must be finite throughout.
    #[cold]
    pub(crate) fn enumerated_whole(mut self) -> Error {
        if self.0.cause == Cause::InfinitePart {
            self.0.message = "a state cannot hold an infinite set or function".to_owned();
            self.0.cause = Cause::Fault;
        }
        self.enumerated()
    }

    /// Marks a failure to go lazy where TLC could have.
    #[cold]
    pub(crate) fn out_of_reach(self) -> Error {
        let mut error = self.in_part();
        if error.0.cause == Cause::InfinitePart {
            error.0.cause = Cause::Unsupported;
        }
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
