//! Finds the tests that cannot run here. A test that needs more than the checkout is marked
//! `#[ignore = "needs X"]`, where X is an environment variable or a program.

use std::env;
use std::process::Command;

use anyhow::Result;

use crate::shell::{Run, command, read_tree, root};

/// The name of each test whose need `cargo` does not meet, with that need.
pub(crate) fn unmet(cargo: &Command) -> Result<Vec<(String, String)>> {
    let is_met = |need: &str| {
        env::var_os(need).is_some()
            || cargo.get_envs().any(|(name, _)| name == need)
            || command(need, "--version").answer().is_some()
            // OpenSSL before 3.2 knows only this form.
            || command(need, "version").answer().is_some()
    };
    let mut unmet = Vec::new();
    for folder in ["generator/crates", "generator/src", "site/src", "tests/e2e"] {
        for source in read_tree(&root().join(folder))?.into_values() {
            for marked in String::from_utf8_lossy(&source)
                .split("#[ignore = \"needs ")
                .skip(1)
            {
                let (need, rest) = marked.split_once('"').unwrap_or_default();
                let (_, rest) = rest.split_once("fn ").unwrap_or_default();
                let (name, _) = rest.split_once('(').unwrap_or_default();
                if !is_met(need) {
                    unmet.push((name.to_owned(), need.to_owned()));
                }
            }
        }
    }
    Ok(unmet)
}
