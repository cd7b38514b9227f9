//! Values in the Informal Trace Format, the JSON encoding that Apalache defines.
//! The format has no model values, so they are written as strings.

use serde_json::{Map, Value as Json, json};

use super::{Repr, Symbols, Value};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found} is not an ITF value: {reason}")]
pub struct ItfError {
    found: String,
    reason: &'static str,
}

fn refuse(json: &Json, reason: &'static str) -> ItfError {
    let found = json.to_string().chars().take(80).collect();
    ItfError { found, reason }
}

impl Value {
    pub fn to_itf(&self) -> Json {
        let list = |values: &[Value]| Json::Array(values.iter().map(Value::to_itf).collect());
        match self.repr() {
            Repr::Unset => Json::Null,
            Repr::Symbolic(_) => json!({ "#unserializable": self.to_string() }),
            Repr::Bool(truth) => json!(truth),
            Repr::Int(number) => json!({ "#bigint": number.to_string() }),
            Repr::String(name) | Repr::Model(name) => json!(name.text),
            Repr::Set(items) => json!({ "#set": list(&items.values) }),
            Repr::Sequence(items) => list(&items.values),
            Repr::Map(items) => {
                let entries = items.keys().iter().zip(&items.values);
                if items.keys().iter().all(|key| field_name(key).is_some()) {
                    let name = |key| field_name(key).unwrap_or_default().to_owned();
                    return entries.map(|(key, to)| (name(key), to.to_itf())).collect();
                }
                let pairs = entries.map(|(key, value)| json!([key.to_itf(), value.to_itf()]));
                json!({ "#map": pairs.collect::<Json>() })
            }
        }
    }

    /// Reads plain JSON integers as well as `#bigint`.
    pub fn from_itf(json: &Json, symbols: &Symbols) -> Result<Value, ItfError> {
        match json {
            Json::Null => Err(refuse(json, "TLA+ has no null")),
            Json::Bool(truth) => Ok(Value::from(*truth)),
            Json::Number(number) => integer(json, number.as_i64()),
            Json::String(text) => Ok(symbols.string(text)),
            Json::Array(_) => Ok(Value::tuple(list(json, symbols)?)),
            Json::Object(fields) => match fields.iter().find(|(key, _)| key.starts_with('#')) {
                None => record(fields, symbols),
                Some((tag, content)) if fields.len() == 1 => tagged(json, tag, content, symbols),
                Some(_) => Err(refuse(json, "a key that starts with # must stand alone")),
            },
        }
    }
}

fn field_name(key: &Value) -> Option<&str> {
    key.as_str().filter(|name| !name.starts_with('#'))
}

fn tagged(json: &Json, tag: &str, content: &Json, symbols: &Symbols) -> Result<Value, ItfError> {
    match tag {
        "#bigint" => integer(json, content.as_str().and_then(|text| text.parse().ok())),
        "#tup" => Ok(Value::tuple(list(content, symbols)?)),
        "#set" => Ok(Value::set(list(content, symbols)?)),
        "#map" => map(content, symbols),
        _ => Err(refuse(json, "the tags are #bigint, #tup, #set and #map")),
    }
}

fn map(content: &Json, symbols: &Symbols) -> Result<Value, ItfError> {
    let pair = |entry| match <[Value; 2]>::try_from(list(entry, symbols)?) {
        Ok([key, value]) => Ok((key, value)),
        Err(_) => Err(refuse(entry, "an entry of a #map is a key and a value")),
    };
    let pairs = array(content)?.iter().map(pair);
    let pairs = pairs.collect::<Result<Vec<_>, _>>()?;
    let count = pairs.len();
    Some(Value::function(pairs))
        .filter(|function| function.range().is_some_and(|range| range.len() == count))
        .ok_or_else(|| refuse(content, "a key of a #map is repeated"))
}

fn record(fields: &Map<String, Json>, symbols: &Symbols) -> Result<Value, ItfError> {
    let fields = fields.iter();
    let fields = fields.map(|(name, json)| Ok((name.as_str(), Value::from_itf(json, symbols)?)));
    Ok(symbols.record(fields.collect::<Result<Vec<_>, _>>()?))
}

fn integer(json: &Json, number: Option<i64>) -> Result<Value, ItfError> {
    let number = number.and_then(|number| i32::try_from(number).ok());
    (number.map(Value::from)).ok_or_else(|| refuse(json, "a number is an integer of 32 bits"))
}

fn array(json: &Json) -> Result<&Vec<Json>, ItfError> {
    json.as_array()
        .ok_or_else(|| refuse(json, "an array belongs here"))
}

fn list(json: &Json, symbols: &Symbols) -> Result<Vec<Value>, ItfError> {
    let items = array(json)?.iter();
    items.map(|item| Value::from_itf(item, symbols)).collect()
}
