//! Values in the ITF encoding, read into a form in which equal values are equal, and printed as
//! TLA+.

use std::fmt::{self, Display, Write};

use serde_json::Value as Json;

/// An ITF value as TLA+ text.
pub fn to_tla(value: &Json) -> String {
    Value::from(value).to_string()
}

/// Sequences, records and bags are all functions, as they are in TLA+. Members are sorted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Value {
    Integer(i64),
    Text(String),
    /// A Boolean, a model value or anything else that is printed as it stands.
    Word(String),
    Set(Vec<Value>),
    Function(Vec<(Value, Value)>),
}

impl Value {
    /// The field name that this key would be in a record.
    pub(crate) fn as_field(&self) -> Option<&str> {
        let Self::Text(text) = self else { return None };
        let is_name = text.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
            && text.bytes().any(|b| b.is_ascii_alphabetic());
        is_name.then_some(text)
    }

    /// The keys and values of a function. Nothing else has any.
    pub(crate) fn pairs(&self) -> &[(Self, Self)] {
        match self {
            Self::Function(pairs) => pairs,
            _ => &[],
        }
    }

    pub(crate) fn get(&self, key: &Self) -> Option<&Self> {
        let found = self.pairs().binary_search_by(|(own, _)| own.cmp(key));
        found.ok().map(|index| &self.pairs()[index].1)
    }

    pub(crate) fn is_record(&self) -> bool {
        let pairs = self.pairs();
        !pairs.is_empty() && pairs.iter().all(|(key, _)| key.as_field().is_some())
    }

    pub(crate) fn as_sequence(&self) -> Option<Vec<&Self>> {
        let Self::Function(pairs) = self else {
            return None;
        };
        is_sequence(pairs).then(|| pairs.iter().map(|(_, item)| item).collect())
    }

    fn function(pairs: impl Iterator<Item = (Self, Self)>) -> Self {
        Self::Function(sorted(pairs.collect()))
    }

    fn sequence(items: &[Json]) -> Self {
        let keys = (1..).map(Self::Integer);
        Self::Function(keys.zip(items.iter().map(Self::from)).collect())
    }

    fn tagged(tag: &str, body: &Json) -> Option<Self> {
        let pair = |pair: &Json| (Self::from(&pair[0]), Self::from(&pair[1]));
        Some(match (tag, body) {
            ("#bigint", Json::String(digits)) => digits
                .parse()
                .map_or_else(|_| Self::Word(digits.clone()), Self::Integer),
            ("#unserializable", Json::String(text)) => Self::Word(text.clone()),
            ("#tup", Json::Array(items)) => Self::sequence(items),
            ("#set", Json::Array(items)) => {
                Self::Set(sorted(items.iter().map(Self::from).collect()))
            }
            ("#map", Json::Array(pairs)) => Self::function(pairs.iter().map(pair)),
            _ => return None,
        })
    }
}

pub(crate) fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}

impl From<&Json> for Value {
    fn from(json: &Json) -> Self {
        match json {
            Json::Null => Self::Word("null".into()),
            Json::Bool(true) => Self::Word("TRUE".into()),
            Json::Bool(false) => Self::Word("FALSE".into()),
            Json::Number(n) => n
                .as_i64()
                .map_or_else(|| Self::Word(n.to_string()), Self::Integer),
            Json::String(text) => Self::Text(text.clone()),
            Json::Array(items) => Self::sequence(items),
            Json::Object(fields) => {
                let field =
                    |(name, value): (&String, _)| (Self::Text(name.clone()), Self::from(value));
                let tagged = fields
                    .iter()
                    .find_map(|(tag, body)| Self::tagged(tag, body));
                tagged.unwrap_or_else(|| Self::function(fields.iter().map(field)))
            }
        }
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(n) => write!(f, "{n}"),
            Self::Word(word) => f.write_str(word),
            Self::Text(text) => write_string(f, text),
            Self::Set(items) => write!(f, "{{{}}}", join(items, ", ", Self::to_string)),
            Self::Function(pairs) if is_sequence(pairs) => {
                write!(f, "<<{}>>", join(pairs, ", ", |(_, v)| v.to_string()))
            }
            Self::Function(pairs) if self.is_record() => {
                write!(f, "[{}]", join(pairs, ", ", field_text))
            }
            Self::Function(pairs) => {
                write!(
                    f,
                    "({})",
                    join(pairs, " @@ ", |(k, v)| format!("{k} :> {v}"))
                )
            }
        }
    }
}

/// One field of a record, as it is written between the brackets.
pub(crate) fn field_text((key, value): &(Value, Value)) -> String {
    match key.as_field() {
        Some(name) => format!("{name} |-> {value}"),
        None => format!("{key} |-> {value}"),
    }
}

pub(crate) fn join<T>(items: &[T], separator: &str, text: impl Fn(&T) -> String) -> String {
    items.iter().map(text).collect::<Vec<_>>().join(separator)
}

fn is_sequence(pairs: &[(Value, Value)]) -> bool {
    (1..)
        .zip(pairs)
        .all(|(n, (key, _))| *key == Value::Integer(n))
}

fn write_string(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    f.write_char('"')?;
    for c in text.chars() {
        match c {
            '"' | '\\' => write!(f, "\\{c}")?,
            '\n' => f.write_str("\\n")?,
            '\r' => f.write_str("\\r")?,
            '\t' => f.write_str("\\t")?,
            '\u{c}' => f.write_str("\\f")?,
            // A spec must not be able to send commands to a terminal.
            _ if c.is_control() => f.write_char(char::REPLACEMENT_CHARACTER)?,
            _ => f.write_char(c)?,
        }
    }
    f.write_char('"')
}
