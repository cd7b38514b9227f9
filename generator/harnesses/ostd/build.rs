//! Finds Cargo's copy of the crate `ostd`, so that its lock files can be included as they are.

use std::{env, error::Error, path::Path, process::Command};

use serde_json::Value;

fn main() -> Result<(), Box<dyn Error>> {
    let output = Command::new(env::var("CARGO")?)
        .args(["metadata", "--format-version=1", "--locked"])
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let metadata: Value = serde_json::from_slice(&output.stdout)?;
    let manifest = metadata["packages"]
        .as_array()
        .and_then(|packages| packages.iter().find(|package| package["name"] == "ostd"))
        .and_then(|package| package["manifest_path"].as_str())
        .ok_or("`cargo metadata` does not list ostd")?;
    let folder = Path::new(manifest).with_file_name("src").join("sync");
    println!("cargo::rustc-env=OSTD_SYNC={}", folder.display());
    println!("cargo::rerun-if-changed=Cargo.lock");
    Ok(())
}
