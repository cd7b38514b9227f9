//! Reading files as people save them, and writing files so that a crash loses nothing.

pub(crate) mod csv;
mod folders;
mod lock;
mod text;
mod versioned;
mod write;

use std::path::{Component, Path};

use anyhow::{Result, ensure};

pub(crate) use folders::{children, new_dated_folder, now};
pub(crate) use lock::{lock, open_to_lock};
pub(crate) use task::yaml::FORMAT;
pub(crate) use text::{MAX_FILE_BYTES, decode, read_limited, read_text};
pub(crate) use versioned::{
    from_json, from_yaml, from_yaml_with_optional_format, to_json, to_yaml,
};
pub(crate) use write::{swap, write_atomically, write_new};

const MAX_NAME_LENGTH: usize = 100;

/// Checks that a name is safe as one part of a path or an address. `what` says whose name it is.
pub(crate) fn check_name(what: &str, name: &str) -> Result<()> {
    let is_safe = name.chars().all(is_allowed)
        && name.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
        && !name.ends_with('.')
        && name.len() <= MAX_NAME_LENGTH;
    ensure!(
        is_safe,
        "{name:?} cannot name {what}: use up to {MAX_NAME_LENGTH} letters, digits, `_`, `-` \
         and `.`, starting with a letter or a digit"
    );
    Ok(())
}

/// Whether a path, joined to a folder, names a place in it: it has no root and no `..`.
pub(crate) fn stays_inside(path: &str) -> bool {
    Path::new(path)
        .components()
        .all(|it| matches!(it, Component::Normal(_)))
}

/// The name with `_` for each character that a path should not have, such as the `/` in a model's.
pub(crate) fn safe_name(name: &str) -> String {
    name.replace(|c| !is_allowed(c), "_")
}

fn is_allowed(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.')
}

/// `; did you mean X?`, if one of the known words is close to this one, and otherwise nothing.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let nearest = task::error::nearest(word, known);
    nearest.map_or_else(String::new, |near| format!("; did you mean `{near}`?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_plain_part_of_a_path() {
        for name in ["gpt-5.4_mini", "3b"] {
            assert!(check_name("an entry", name).is_ok());
        }
        for name in [
            "",
            "..",
            ".x",
            "x.",
            "-x",
            "a/b",
            "a\\b",
            "c:",
            "a b",
            "<b>",
            &"x".repeat(101),
        ] {
            assert!(check_name("an entry", name).is_err(), "{name}");
        }
    }
}
