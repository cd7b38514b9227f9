//! What a finished command said, and checks on it.

use std::path::MAIN_SEPARATOR;
use std::process::Command;

use serde_json::Value;

#[derive(Debug)]
pub struct Output {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        let Self { stdout, stderr, .. } = &self;
        assert_eq!(self.status, Some(status), "{stdout}\n{stderr}");
        self
    }

    /// Asserts that standard error has each of these.
    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Self {
        assert_has(&self.stderr, parts);
        self
    }

    /// Asserts that standard output has each of these.
    #[track_caller]
    pub fn prints(self, parts: &[&str]) -> Self {
        assert_has(&self.stdout, parts);
        self
    }

    /// Standard output as JSON.
    #[track_caller]
    pub fn json(&self) -> Value {
        self.stdout.parse().unwrap()
    }
}

/// Asserts that a text has each of these. A path in one is written with `/` for any system.
#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    let with_slashes = text.replace(MAIN_SEPARATOR, "/");
    for part in parts {
        let has_it = text.contains(part) || with_slashes.contains(part);
        assert!(has_it, "no {part:?} in:\n{text}");
    }
}

/// Asserts that an object has these keys with these values, whatever else it has.
#[track_caller]
pub fn assert_fields(object: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(object.get(key), Some(value), "`{key}` of {object}");
    }
}
