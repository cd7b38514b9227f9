//! The content of `binding.yaml`, with the line of every key and value.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use task::InputError;
use task::properties::Property;
use task::yaml::{self, Text};

/// The name by which messages and locations refer to a binding.
pub const FILE: &str = task::BINDING_FILE;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BindingFile {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "written_by", default)]
    _written_by: IgnoredAny,
    #[serde(rename = "translated_by", default)]
    _translated_by: IgnoredAny,
    #[serde(default)]
    pub(super) constants: Entries<Option<Text>>,
    #[serde(default)]
    pub(super) variables: Entries<Option<Text>>,
    #[serde(default)]
    pub(super) actions: Entries<Listed>,
    #[serde(default)]
    pub(super) properties: Option<Vec<Property>>,
}

impl BindingFile {
    pub(super) fn read(text: &str) -> Result<Self, InputError> {
        yaml::read(FILE, &with_nulls_quoted(text)).map_err(|error| {
            let is_bracketed = value_on(&error, text).starts_with(['[', '{']);
            let hint = "YAML reads `[` and `{` itself: put a formula that starts with one in single quotes";
            error.with_hints(is_bracketed.then_some(hint))
        })
    }

    /// Whether it holds translated properties and nothing else.
    pub(super) fn only_translates(&self) -> bool {
        self.properties.is_some()
            && self.constants.0.is_empty()
            && self.variables.0.is_empty()
            && self.actions.0.is_empty()
    }
}

/// Many specs have a constant called `Null`, which YAML would take for no name at all.
fn with_nulls_quoted(text: &str) -> String {
    let quote = |word: &str| match word.trim() {
        name @ ("Null" | "NULL") => word.replace(name, &format!("'{name}'")),
        _ => word.to_owned(),
    };
    let lines = text.lines().map(|line| {
        let entry = line.split_once(" #").map_or(line, |(entry, _)| entry);
        let is_name = |key: &str| {
            key.trim_start()
                .chars()
                .all(|c| c.is_alphanumeric() || c == '_')
        };
        match entry.split_once(':').filter(|(key, _)| is_name(key)) {
            Some((key, value)) => {
                format!("{}:{}{}\n", quote(key), quote(value), &line[entry.len()..])
            }
            None => format!("{line}\n"),
        }
    });
    lines.collect()
}

pub(crate) fn refusal(line: u32, message: impl Into<String>) -> InputError {
    InputError::at(FILE, line, message)
}

/// Adds to an error the way round YAML's quotes, if its line has a value in double ones.
pub(super) fn explain_quotes(error: InputError, text: &str) -> InputError {
    let value = value_on(&error, text);
    let is_word = |word: &str| word.chars().all(|c| c.is_alphanumeric() || c == '_');
    let word = value.strip_prefix('"').and_then(|it| it.split_once('"'));
    let hint = word
        .filter(|(word, _)| is_word(word))
        .map(|(word, _)| format!("YAML takes the quotes off: write the string as '\"{word}\"'"));
    error.with_hints(hint)
}

fn value_on<'a>(error: &InputError, text: &'a str) -> &'a str {
    let line = error.line.and_then(|line| line.checked_sub(1));
    let line = line.and_then(|line| text.lines().nth(line as usize));
    let entry = line.and_then(|line| line.split_once(':'));
    entry.map_or("", |(_, value)| value.trim())
}

/// A mapping, in order. An empty section is one too.
#[derive(Default)]
pub(super) struct Entries<V>(pub(super) Vec<(Text, V)>);

impl Entries<Option<Text>> {
    /// The entries that have been filled in.
    pub(super) fn given(&self) -> impl Iterator<Item = (&Text, &Text)> {
        let filled = (self.0.iter()).filter_map(|(key, value)| Some((key, value.as_ref()?)));
        filled.filter(|(_, value)| !value.text.is_empty())
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Entries<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> Visitor<'de> for EntriesVisitor<V> {
    type Value = Entries<V>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("lines of the form `name: value`")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Entries(Vec::new()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = map.next_key()? {
            entries.push((key, map.next_value()?));
        }
        Ok(Entries(entries))
    }
}

/// What stands for one action: a list, one item without a list, or nothing.
#[derive(Default)]
pub(super) struct Listed(Vec<Text>);

impl Listed {
    /// The items of the action on this line. YAML cuts `[Send(a, b)]` at the comma, so pieces are
    /// joined until their parentheses close.
    pub(super) fn items(&self, line: u32) -> Vec<Text> {
        let is_open = |it: &&mut Text| it.text.matches('(').count() > it.text.matches(')').count();
        let mut items: Vec<Text> = Vec::new();
        for piece in &self.0 {
            match items.last_mut().filter(is_open) {
                Some(open) => open.text += &format!(", {piece}"),
                None => items.push(Text {
                    text: piece.text.clone(),
                    line: piece.line.max(line),
                }),
            }
        }
        items
    }
}

impl<'de> Deserialize<'de> for Listed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListedVisitor)
    }
}

struct ListedVisitor;

impl<'de> Visitor<'de> for ListedVisitor {
    type Value = Listed;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of disjuncts of `Next`, and nothing else")
    }

    fn visit_unit<E>(self) -> Result<Listed, E> {
        Ok(Listed::default())
    }

    fn visit_str<E>(self, text: &str) -> Result<Listed, E> {
        let text = text.trim().to_owned();
        Ok(Listed(vec![Text { text, line: 0 }]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Listed, A::Error> {
        let mut listed = Vec::new();
        while let Some(item) = items.next_element()? {
            listed.push(item);
        }
        Ok(Listed(listed))
    }
}
