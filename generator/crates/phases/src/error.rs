//! A fault in a task's files, with the file and line that hold it.

use std::fmt;

/// Bad input: the file, the line where one is known, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    /// The path inside the task's folder.
    pub file: String,
    pub line: Option<u32>,
    pub message: String,
}

impl InputError {
    pub(crate) fn at(file: &str, line: u32, message: impl Into<String>) -> Self {
        Self {
            line: Some(line),
            ..Self::in_file(file, message)
        }
    }

    pub(crate) fn in_file(file: &str, message: impl Into<String>) -> Self {
        Self {
            file: file.to_owned(),
            line: None,
            message: message.into(),
        }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

impl std::error::Error for InputError {}

/// Names in backticks, separated by commas.
pub(crate) fn quoted(names: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("`{name}`")).collect();
    names.join(", ")
}

/// Says that `name` is no `kind`, and offers the nearest of the `known` ones, or else all.
pub(crate) fn unknown<'a>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let distance = |other: &str| strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase());
    match known.iter().min_by_key(|other| distance(other)) {
        Some(near) if distance(near) <= name.len().div_ceil(3) => {
            format!("unknown {kind} `{name}`; did you mean `{near}`?")
        }
        Some(_) => format!("unknown {kind} `{name}`; expected one of {}", quoted(known)),
        None => format!("unknown {kind} `{name}`; there are none"),
    }
}
