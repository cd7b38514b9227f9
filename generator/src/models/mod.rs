//! Everything that asks a model. [`providers`] sends one prompt, and `conversation` is the loop of
//! ask, store and check. The other folders use that loop. Nothing here affects how a spec is scored.

pub(crate) mod binding;
mod conversation;
mod journal;
pub(crate) mod providers;
pub(crate) mod repair;
pub(crate) mod spec;
pub(crate) mod sweep;
