//! The four wire formats. Each writes a request, and folds the events of a stream, or one whole
//! response, into a [`PartialReply`].

mod anthropic;
mod chat;
mod gemini;
mod responses;

use serde_json::{Map, Value};

use super::draft::PartialReply;
use super::problem::RequestError;
use super::route::{Route, Wire};
use super::settings;
use crate::models::providers::entry::ModelEntry;
pub(super) use anthropic::VERSION as ANTHROPIC_VERSION;
pub(crate) use anthropic::tokens as anthropic_tokens;

impl Wire {
    /// The request, which has no setting that the entry does not have.
    pub(super) fn request(self, entry: &ModelEntry, route: &Route, prompt: &str) -> Value {
        let mut request = match self {
            Self::Chat => chat::request(entry, route, prompt),
            Self::Responses => responses::request(entry, route, prompt),
            Self::Anthropic => anthropic::request(entry, route, prompt),
            Self::Gemini => gemini::request(entry, prompt),
        };
        if let Value::Object(fields) = &mut request {
            for setting in settings::unsent(entry) {
                fields.shift_remove(setting);
            }
            merge(fields, &entry.extra_body);
        }
        drop_nulls(&mut request);
        request
    }

    pub(super) fn read(self, event: &Value, draft: &mut PartialReply) -> Result<(), RequestError> {
        if let Value::Array(events) = event {
            return events.iter().try_for_each(|event| self.read(event, draft));
        }
        match self {
            Self::Chat => chat::read(event, draft),
            Self::Responses => responses::read(event, draft),
            Self::Anthropic => anthropic::read(event, draft),
            Self::Gemini => gemini::read(event, draft),
        }
        // An event with an error may also say what was used, so it is read first.
        let mut holders = [event, &event["choices"][0], &event["response"]].into_iter();
        let failed = holders.find(|holder| !holder["error"].is_null());
        if let Some(holder) = failed.or((event["type"] == "error").then_some(event)) {
            return Err(RequestError::reported(None, holder));
        }
        draft.events += 1;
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
