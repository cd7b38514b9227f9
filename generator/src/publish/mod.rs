//! The output folder: how it is replaced, what it takes over from the last one, and how it is served.

mod draft;
#[cfg_attr(not(feature = "pages"), path = "pages/absent.rs")]
pub(crate) mod pages;
mod parts;
mod server;
mod staging;

pub(crate) use server::Server;
pub(crate) use staging::Staging;
