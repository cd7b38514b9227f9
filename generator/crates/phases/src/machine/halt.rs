//! The ways in which a check stops early, and whose fault each is.

use board::{Location, Outcome, Problem, Verdict};
use task::InputError;

use crate::evidence;

/// Why a check could not go on.
#[derive(Clone, Debug)]
pub(crate) enum Halt {
    /// The spec cannot be evaluated.
    Error(Box<Problem>),
    /// One call used up its whole budget. It counts as an error, and is not worth repeating.
    Runaway(Box<Problem>),
    /// `Init` allows a state that is not the contract's initial one, or none.
    WrongStart(Box<Problem>),
    /// The spec breaks a rule without which the check means nothing.
    NotRun(String),
    /// The same, where the rule is a limit on hidden state.
    Hidden(String),
    /// The tool or the task is at fault.
    Tool(String),
}

impl Halt {
    pub(crate) fn error(message: impl Into<String>, location: Option<Location>) -> Self {
        Self::Error(Box::new(evidence::problem(message, location)))
    }

    pub(crate) fn out_of_steps(budget: u64) -> Self {
        let millions = budget / 1_000_000;
        Self::NotRun(format!(
            "the spec's steps cost too much: it spent the budget of {millions} million evaluation steps"
        ))
    }

    pub(crate) fn unsupported(cause: &str) -> Self {
        Self::Tool(format!("{cause}; try `--engine tlc`"))
    }

    pub(crate) fn problem(&self) -> Option<Problem> {
        match self {
            Self::Error(problem) | Self::Runaway(problem) | Self::WrongStart(problem) => {
                Some((**problem).clone())
            }
            Self::NotRun(_) | Self::Hidden(_) | Self::Tool(_) => None,
        }
    }

    /// Why it stopped, on one line.
    pub(crate) fn cause(&self) -> String {
        let problem = self.problem().as_ref().map(evidence::described);
        problem.or(self.outcome().reason).unwrap_or_default()
    }

    pub(crate) fn outcome(&self) -> Outcome {
        match self {
            Self::Error(_) | Self::Runaway(_) | Self::WrongStart(_) => {
                Outcome::because(Verdict::Fail, "evaluation error")
            }
            Self::NotRun(reason) | Self::Hidden(reason) => {
                Outcome::because(Verdict::NotRun, reason)
            }
            Self::Tool(reason) => Outcome::because(Verdict::ToolError, reason),
        }
    }
}

impl From<InputError> for Halt {
    fn from(error: InputError) -> Self {
        Self::Tool(format!("the task is at fault: {error}"))
    }
}
