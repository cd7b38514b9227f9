//! Finds the lock files to include: those under `SOURCE_DIR`, or else Cargo's copy of the crate `ostd`.

use std::{
    env,
    error::Error,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;

fn main() -> Result<(), Box<dyn Error>> {
    let package = match env::var_os("SOURCE_DIR") {
        Some(repository) => Path::new(&repository).join("ostd"),
        None => registry_copy()?,
    };
    let folder = package.join("src").join("sync");
    println!("cargo::rustc-env=OSTD_SYNC={}", folder.display());
    println!("cargo::rerun-if-changed=Cargo.lock");
    println!("cargo::rerun-if-env-changed=SOURCE_DIR");
    Ok(())
}

fn registry_copy() -> Result<PathBuf, Box<dyn Error>> {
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
    Ok(Path::new(manifest).with_file_name(""))
}
