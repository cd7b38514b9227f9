//! Asks a configured model or coding agent for a reply. No key leaves this module: whatever comes
//! back is cleaned of them.

mod agent;
mod api;
mod config;
mod entry;
mod model;
mod profile;
mod reply;
mod secrets;

pub(crate) use config::{AGENTS, Models};
pub(crate) use entry::{amount, seconds};
pub(crate) use model::Model;
pub(crate) use profile::Profile;
pub(crate) use reply::{Failure, Reply, Stop, Usage, guess_tokens};
