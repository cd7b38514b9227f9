//! Reads a task's YAML files: the format version first, then the content, with lines kept for errors.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_saphyr::Spanned;

use crate::InputError;
use crate::error::unknown;

/// The version of the task formats that this release reads and writes.
pub(crate) const FORMAT: u32 = 1;

/// A piece of text, and the line of its file on which it starts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Text {
    pub(crate) text: String,
    pub(crate) line: u32,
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

impl std::fmt::Display for Text {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

/// Reads a file of the current format.
pub(crate) fn read<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, InputError> {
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

pub(crate) fn check_format(file: &str, line: u32, format: u32) -> Result<(), InputError> {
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

pub(crate) fn parse<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, InputError> {
    serde_saphyr::from_str(text).map_err(|error| InputError {
        file: file.to_owned(),
        line: error.location().map(line_number),
        message: cause(error.without_snippet()),
    })
}

fn cause(error: &serde_saphyr::Error) -> String {
    if let serde_saphyr::Error::SerdeUnknownField {
        field, expected, ..
    } = error
    {
        return unknown("key", field, expected.iter().copied());
    }
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map(|(cause, _)| cause);
    cause.unwrap_or(&message).to_owned()
}

fn line_number(location: serde_saphyr::Location) -> u32 {
    u32::try_from(location.line()).unwrap_or(u32::MAX)
}
