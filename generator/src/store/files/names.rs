//! Names of files and folders, which must mean the same on every system.

use std::fs::ReadDir;
use std::path::{Component, Path};

use anyhow::{Result, bail, ensure};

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

/// Checks that a folder of this name could be made beside the `others` on any system, since data
/// folders are shared through Git.
pub(crate) fn check_new_name<'a>(
    what: &str,
    name: &str,
    others: impl IntoIterator<Item = &'a String>,
) -> Result<()> {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    let is_device = matches!(&*stem, "con" | "prn" | "aux" | "nul")
        || matches!(
            stem.as_bytes(),
            [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
        );
    ensure!(
        !is_device,
        "`{name}` cannot name {what}: Windows keeps `{stem}` for a device"
    );
    check_case(what, name, others)
}

/// Checks that no other name differs from this one by case alone.
pub(crate) fn check_case<'a>(
    what: &str,
    name: &str,
    others: impl IntoIterator<Item = &'a String>,
) -> Result<()> {
    let is_twin = |other: &&String| *other != name && other.eq_ignore_ascii_case(name);
    if let Some(twin) = others.into_iter().find(is_twin) {
        bail!(
            "`{name}` cannot name {what} beside `{twin}`: macOS and Windows take them for one name"
        );
    }
    Ok(())
}

/// Whether there is a file of just this name. Where case is ignored, `tlc.tla` would otherwise be
/// taken for the module `TLC`.
pub(crate) fn is_file_as_spelt(path: &Path) -> bool {
    let lists_it = |folder: ReadDir| {
        let mut names = folder.flatten().map(|child| child.file_name());
        names.any(|name| Some(&*name) == path.file_name())
    };
    path.is_file() && path.with_file_name(".").read_dir().map_or(true, lists_it)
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
    fn a_new_name_is_no_device_and_no_twin_of_another() {
        let check = |name| check_new_name("an entry", name, [&"gpt".to_owned()]);
        for name in ["gpt-5", "console", "com", "com10", "my.aux"] {
            assert!(check(name).is_ok(), "{name}");
        }
        for name in ["GPT", "nul", "Aux.v2", "COM1", "lpt9"] {
            assert!(check(name).is_err(), "{name}");
        }
    }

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
