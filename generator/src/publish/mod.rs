//! The output folder: how it is replaced, what it takes over from the last one, and how it is served.

mod archive;
mod build;
mod draft;
#[cfg_attr(not(feature = "pages"), path = "pages/absent.rs")]
mod pages;
mod parts;
mod server;
mod staging;
mod tables;

pub(crate) use build::{Target, build};
pub(crate) use server::serve;
