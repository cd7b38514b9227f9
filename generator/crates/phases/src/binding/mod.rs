//! Bindings, through which a spec in another vocabulary is judged. A binding becomes a module that
//! extends the spec with its map and with the chosen disjuncts of `Next`, for either engine to run.

mod assemble;
mod behaviours;
mod call;
mod checked;
mod choices;
mod constants;
mod disjuncts;
mod file;
mod hidden;
mod map;
mod module;
mod probe;
mod prompts;
mod purity;
mod read;
mod review;
mod skeleton;
mod steps;

pub(crate) use checked::{Binding, problem};
pub use file::FILE as BINDING_FILE;
pub(crate) use file::refusal;
pub use prompts::{binding_prompt, translation_prompt};
pub use read::binding_refusal;
pub(crate) use read::translated;
pub use review::{Review, Unbindable, needs_binding, review_binding};
pub use skeleton::binding_skeleton;
