//! The command `sysmobench`, for the jobs that run it on a data folder.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::shell::{Run, command, target};

pub(crate) struct Product {
    binary: PathBuf,
    data: PathBuf,
}

impl Product {
    /// The binary that `SYSMOBENCH_BIN` names, or else one built from the checkout.
    pub(crate) fn new(data: &Path) -> Result<Self> {
        let binary = match env::var_os("SYSMOBENCH_BIN") {
            Some(named) => std::path::absolute(named)?,
            None => build("")?,
        };
        let data = data.to_owned();
        Ok(Self { binary, data })
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = command(&self.binary, "");
        command.args(args).arg("--data").arg(&self.data);
        command
    }
}

/// Builds the command, with whatever else the flags ask for, and returns its path. Selecting the
/// workspace gives the libraries the features that they have in tests, so they are compiled once.
pub(crate) fn build(flags: &str) -> Result<PathBuf> {
    command(
        "cargo",
        &format!("build --workspace --bin sysmobench {flags}"),
    )
    .run()?;
    Ok(binary("debug"))
}

pub(crate) fn binary(profile: &str) -> PathBuf {
    target()
        .join(profile)
        .join(format!("sysmobench{}", env::consts::EXE_SUFFIX))
}
