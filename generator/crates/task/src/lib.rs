//! What is scored, and against what: a system's task, with its contract, traces and prompt, and the
//! submission that answers it. Nothing here touches a file.

mod card;
mod controls;
pub mod fork;
mod input;
pub mod limits;
pub mod mutants;
pub mod prompt;
mod showcase;
mod system;
mod task;
pub mod text;
pub mod trace;
mod values;
pub mod walks;

pub use input::error::InputError;
pub use input::{error, pasted, yaml};
pub use prompt::{Material, SOURCE_PLACEHOLDER};
pub use showcase::{ControlEntry, ControlRun};
pub use submission::{BINDING_FILE, Submission, fenced};
pub use system::manifest::{Repository, SourceFile};
pub use system::{formulas, manifest, oracle, properties};
pub use task::{Task, revision};
pub use values::same_values;
