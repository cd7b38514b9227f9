//! Reads YAML files: the format version first, then the content, with lines kept for errors.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_saphyr::{Error, Spanned};

use crate::InputError;
use crate::error::{position, unknown};
use crate::pasted::{unfenced, with_plain_spaces};

/// The version of the stored formats that this release reads and writes.
pub const FORMAT: u32 = 1;

/// A piece of text, and the line of its file on which it starts.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub text: String,
    pub line: u32,
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let spanned = Spanned::<String>::deserialize(deserializer)?;
        Ok(Self {
            text: spanned.value.trim_end().to_owned(),
            line: line_number(spanned.defined),
        })
    }
}

impl Text {
    /// Its position among the `known` names of its `kind`, or else an error at its line of `file`.
    pub fn position(
        &self,
        file: &str,
        kind: &str,
        known: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<usize, InputError> {
        position(kind, &self.text, known).map_err(|cause| InputError::at(file, self.line, cause))
    }
}

impl AsRef<str> for Text {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

impl std::fmt::Display for Text {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

/// Reads a file of the current format.
pub fn read<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, InputError> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<Spanned<u32>>,
    }
    let Some(format) = parse::<Versioned>(file, text)?.format else {
        let message = format!("the file has no version: start it with `format: {FORMAT}`");
        return Err(InputError::at(file, 1, message));
    };
    check_format(file, line_number(format.defined), format.value)?;
    parse(file, text)
}

/// Refuses any format but the current one.
pub fn check_format(file: &str, line: u32, format: u32) -> Result<(), InputError> {
    if format == FORMAT {
        return Ok(());
    }
    let advice = if format > FORMAT {
        ": upgrade sysmobench"
    } else {
        ""
    };
    let message =
        format!("this is format {format}, and this release reads format {FORMAT}{advice}");
    Err(InputError::at(file, line, message))
}

/// Reads a file that need not have a version.
pub fn parse<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, InputError> {
    let text = with_plain_spaces(&unfenced(text));
    serde_saphyr::from_str(&text).map_err(|error| InputError {
        line: error.location().map(line_number),
        ..InputError::in_file(file, cause(error.without_snippet()))
    })
}

/// The library's message, unless it speaks of Rust's types or of the parser's events.
fn cause(error: &Error) -> String {
    let message = error.to_string();
    let cause = match error {
        Error::SerdeUnknownField {
            field, expected, ..
        } => return unknown("key", field, expected.iter().copied()),
        Error::SerdeUnknownVariant {
            variant, expected, ..
        } => return unknown("choice", variant, expected.iter().copied()),
        Error::InvalidScalar { ty, .. } if ty.starts_with("bool") => "expected `true` or `false`",
        Error::InvalidScalar { ty, .. } if ty.starts_with('f') => {
            "expected a number, without quotation marks and with a point before any decimals"
        }
        Error::InvalidScalar { ty, .. } if ty.starts_with(['u', 'i']) => {
            "expected a whole number, without quotation marks or separators"
        }
        Error::NullIntoString { .. } => "a value is missing",
        Error::Unexpected {
            expected: "mapping start",
            ..
        } => "expected `key: value`, with a space after the colon",
        Error::Unexpected {
            expected: "sequence start",
            ..
        } => "expected a list, such as `[a, b]`",
        _ if ["budget breached", "recursion limit"]
            .iter()
            .any(|it| message.contains(it)) =>
        {
            "this is past the limits for YAML: 64 levels, and 250,000 values with aliases expanded"
        }
        _ => message
            .rsplit_once(" at line ")
            .map_or(&*message, |it| it.0),
    };
    cause.to_owned()
}

fn line_number(location: serde_saphyr::Location) -> u32 {
    u32::try_from(location.line()).unwrap_or(u32::MAX)
}
