//! The output folder: how it is replaced, what it takes over from the last one, and how it is served.

mod parts;
mod server;
mod staging;
mod workshop;

pub(crate) use server::Server;
pub(crate) use staging::Staging;
