//! A model behind an HTTP API.

mod client;
mod draft;
mod problem;
pub(super) mod route;
mod wire;

pub(super) use client::Client;
pub(super) use wire::anthropic_tokens;
