//! The output folder: how it is replaced, what goes into it besides pages, and how it is served.

mod server;
#[cfg_attr(not(feature = "pages"), path = "no_site.rs")]
mod site;
mod staging;

pub(crate) use server::Server;
pub(crate) use site::Site;
pub(crate) use staging::Staging;
