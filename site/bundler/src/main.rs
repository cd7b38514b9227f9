//! Builds the site's app into the folder that its argument names. It needs only Rust with the
//! WebAssembly target, so `cargo install` can run it as well as `cargo xtask`.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// The binaries of `site-app` and `site-worker`.
const BUNDLES: [&str; 4] = ["ranks", "figures", "specs", "worker"];

fn main() -> Result<()> {
    let out = env::args_os().nth(1).context("name the app's folder")?;
    let own = env::current_exe()?;
    let cargo_folder = own.ancestors().nth(2).context("run this through Cargo")?;
    compile(cargo_folder)?;
    let compiled = cargo_folder.join(TARGET).join("wasm");
    for name in BUNDLES {
        Bindgen::new()
            .input_path(compiled.join(name).with_extension("wasm"))
            .web(true)?
            .omit_default_module_path(false)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(&out)
            .with_context(|| format!("cannot make the bundle `{name}`"))?;
    }
    Ok(())
}

fn compile(cargo_folder: &Path) -> Result<()> {
    let status = Command::new(env!("CARGO"))
        .args(["build", "--locked", "--profile", "wasm", "--target", TARGET])
        .args(["--package", "site-app", "--package", "site-worker"])
        .arg("--target-dir")
        .arg(cargo_folder)
        .status()?;
    ensure!(status.success(), "the app does not compile");
    Ok(())
}
