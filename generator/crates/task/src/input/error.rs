//! A fault in a task's files, with the file and line that hold it.

use std::fmt;

/// Bad input: the file, the line where one is known, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    /// The path inside the task's folder.
    pub file: String,
    pub line: Option<u32>,
    pub message: String,
    pub hints: Vec<String>,
}

impl InputError {
    pub fn at(file: &str, line: u32, message: impl Into<String>) -> Self {
        Self {
            line: Some(line),
            ..Self::in_file(file, message)
        }
    }

    pub fn in_file(file: &str, message: impl Into<String>) -> Self {
        Self {
            file: file.to_owned(),
            line: None,
            message: message.into(),
            hints: Vec::new(),
        }
    }

    pub fn with_hints(mut self, hints: impl IntoIterator<Item = impl fmt::Display>) -> Self {
        self.hints
            .extend(hints.into_iter().map(|hint| hint.to_string()));
        self
    }

    /// The message, with each hint on a line of its own.
    pub fn cause(&self) -> String {
        let hints = self.hints.iter().map(|hint| format!("\n  hint: {hint}"));
        self.message.clone() + &hints.collect::<String>()
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause()),
            None => write!(f, "{}: {}", self.file, self.cause()),
        }
    }
}

impl std::error::Error for InputError {}

/// Names in backticks, separated by commas.
pub fn quoted(names: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("`{name}`")).collect();
    names.join(", ")
}

/// Says that `name` is no `kind`, and offers the nearest of the `known` ones, or else all.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    match nearest(name, known.iter().copied()) {
        Some(near) => format!("unknown {kind} `{name}`; did you mean `{near}`?"),
        None if known.is_empty() => format!("unknown {kind} `{name}`; there are none"),
        None => format!("unknown {kind} `{name}`; expected one of {}", quoted(known)),
    }
}

/// The position of `name` among the `known` names of its `kind`, or else [`unknown`].
pub fn position(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<usize, String> {
    let known = Vec::from_iter(known);
    let known = known.iter().map(AsRef::as_ref);
    let found = known.clone().position(|it| it == name);
    found.ok_or_else(|| unknown(kind, name, known))
}

/// The known word that `word` is most likely a slip for, or else the start of, if there is one.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let measure = |other: &'a str| {
        let lower = other.to_lowercase();
        let distance = strsim::osa_distance(&word, &lower);
        let is_start = word.len() >= 3 && lower.starts_with(&word);
        (distance <= word.len().div_ceil(3) || is_start).then_some((distance, other))
    };
    let close = known.into_iter().filter_map(measure);
    close.min_by_key(|it| it.0).map(|it| it.1)
}

/// Why JSON was refused, with the nearest known word for an unknown key or choice.
pub fn json_cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let mut words = message.split('`').skip(1).step_by(2);
    let word = words.next().filter(|_| message.starts_with("unknown "));
    match word.and_then(|word| nearest(word, words)) {
        Some(near) => format!("{message}; did you mean `{near}`?"),
        None => message,
    }
}
