//! The output folder: how it is replaced, what it takes over from the last one, and how it is served.

mod parts;
mod server;
mod staging;

pub(crate) use server::Server;
pub(crate) use staging::Staging;
