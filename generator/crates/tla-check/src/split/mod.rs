//! Takes formulas apart. Each part keeps the calls, `LET`s and quantifiers that it stood in.

mod actions;
mod calls;
mod specification;

pub use actions::Action;
pub(crate) use actions::actions;
pub(crate) use specification::{Behaviours, specification};
