//! A model behind an HTTP API.
//!
//! The crate `genai` (0.7.2) was tried in place of this folder, on twelve responses from a mock. Of
//! a stream it loses what a score or a budget rests on:
//! - an error that comes as plain JSON inside a 200, and a whole response in place of a stream, give
//!   neither a reply nor an error;
//! - a `refusal` in mid-stream ends as a complete reply;
//! - the finish reason and the usage are lost if `[DONE]` is missing, and the usage if an error follows;
//! - OpenRouter's cost is dropped;
//! - a filtered reply of the Responses API counts as one that met its limit, and Gemini's blocked
//!   prompt as an error without its reason.
//!
//! Its hook for raw events would leave all the reading here. So only the event stream (`sse-core`)
//! and the schedule of retries (`backon`) come from libraries.

mod client;
mod draft;
mod events;
mod models;
mod problem;
pub(super) mod route;
mod settings;
mod wire;

pub(super) use client::Client;
pub(super) use draft::stop_of;
pub(super) use settings::{check, unsent};
pub(super) use wire::anthropic_tokens;
