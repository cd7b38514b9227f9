//! The three wire formats. Each writes a request, and folds the events of a stream, or one whole
//! response, into a [`Draft`].
//!
//! The crate `genai` (0.7) is not used because it reads only `data:` lines from a stream. An error
//! that comes as plain JSON inside a 200 is lost there, with whether it may pass.

mod anthropic;
mod gemini;
mod openai;

use serde_json::{Map, Value};

use super::draft::Draft;
use super::problem::Problem;
use super::route::{Route, Wire};
use crate::models::providers::entry::Entry;
pub(super) use anthropic::VERSION as ANTHROPIC_VERSION;
pub(crate) use anthropic::tokens as anthropic_tokens;

impl Wire {
    /// The request, which has no setting that the entry does not have.
    pub(super) fn request(self, entry: &Entry, route: &Route, prompt: &str) -> Value {
        let mut request = match self {
            Self::OpenAi => openai::request(entry, route, prompt),
            Self::Anthropic => anthropic::request(entry, route, prompt),
            Self::Gemini => gemini::request(entry, prompt),
        };
        if let Value::Object(fields) = &mut request {
            merge(fields, &entry.extra_body);
        }
        drop_nulls(&mut request);
        request
    }

    pub(super) fn read(self, event: &Value, draft: &mut Draft) -> Result<(), Problem> {
        if let Value::Array(events) = event {
            return events.iter().try_for_each(|event| self.read(event, draft));
        }
        if !event["error"].is_null() {
            return Err(Problem::reported(None, event));
        }
        match self {
            Self::OpenAi => return openai::read(event, draft),
            Self::Anthropic => anthropic::read(event, draft),
            Self::Gemini => gemini::read(event, draft),
        }
        Ok(())
    }
}

fn merge(fields: &mut Map<String, Value>, extra: &Map<String, Value>) {
    for (key, value) in extra {
        match (fields.entry(key).or_insert(Value::Null), value) {
            (Value::Object(inner), Value::Object(extra)) => merge(inner, extra),
            (field, _) => *field = value.clone(),
        }
    }
}

fn drop_nulls(value: &mut Value) {
    if let Value::Object(fields) = value {
        fields.retain(|_, field| !field.is_null());
        fields.values_mut().for_each(drop_nulls);
    }
}
