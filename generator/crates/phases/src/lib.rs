//! Scores a TLA+ specification against a task in four phases. A score is a pure function of the two:
//! nothing here touches a file, a clock or a process. Call it on a stack of [`tla_check::STACK_SIZE`].

mod binding;
mod conformance;
mod engine;
mod error;
mod evidence;
mod invariants;
mod limits;
mod machine;
mod pasted;
mod prompt;
mod repair;
mod reply;
mod runtime;
mod score;
mod subject;
mod submission;
mod syntax;
mod task;
mod text;
mod tlc;
mod verify;

pub use binding::{BINDING_FILE, Review, Translations, Unbindable, binding_refusal};
pub use engine::{Builtin, Engine};
pub use error::InputError;
pub use prompt::{Method, SOURCE_PLACEHOLDER};
pub use repair::Repair;
pub use score::{Phase, Progress, score, score_phase};
pub use submission::Submission;
pub use task::{Control, Repository, SourceFile, Task};
pub use tlc::{AcceptedSpec, Java, Tlc, TlcEnding, TlcRun};
pub use verify::{Check, Conclusion};

/// How files are read, for a caller whose own files should be read and refused in the same way.
pub mod input {
    pub use crate::error::{InputError, json_cause, nearest};
    pub use crate::pasted::unfenced;
    pub use crate::task::yaml::{FORMAT, check_format, parse as parse_yaml, read as read_yaml};
}
