//! Has a model write a spec: the prompt, the feedback, and the run that comes of it.

mod feedback;
mod generation;
mod prompt;

pub(super) use generation::is_settled;
pub(crate) use generation::{Ending, Generation};
pub(crate) use prompt::{Method, Prompt};
