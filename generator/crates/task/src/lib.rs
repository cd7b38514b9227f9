//! What is scored, and against what: a system's task, with its contract, traces and prompt, and the
//! submission that answers it. Nothing here touches a file.

mod card;
mod controls;
pub mod error;
pub mod formulas;
pub mod limits;
mod links;
pub mod manifest;
pub mod mutants;
pub mod oracle;
pub mod pasted;
pub mod prompt;
pub mod properties;
mod reply;
mod submission;
mod task;
mod templates;
pub mod text;
pub mod trace;
mod upstream;
pub mod yaml;

pub use controls::Control;
pub use error::InputError;
pub use manifest::{Repository, SourceFile};
pub use prompt::{Method, SOURCE_PLACEHOLDER};
pub use submission::Submission;
pub use task::{Task, same_values};
