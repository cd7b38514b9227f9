//! Bindings: has a model write one or translate a task's templates into one, and checks one.

mod attempt;
mod authors;
mod checks;
mod write;

pub(crate) use authors::{AuthorNames, Authors};
pub(crate) use checks::check;
