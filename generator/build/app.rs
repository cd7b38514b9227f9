//! The site's WebAssembly app, which a release build compiles and holds. A debug build has none,
//! since `cargo xtask` builds it apart and every edit would wait for it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const TARGET: &str = "wasm32-unknown-unknown";
/// Names an app that is built already. An empty value asks for none.
const GIVEN: &str = "SYSMOBENCH_EMBED_BUNDLE";

/// The folder to embed, which is empty if the binary gets no app.
pub(crate) fn folder() -> io::Result<PathBuf> {
    println!("cargo::rerun-if-env-changed={GIVEN}");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let is_wanted =
        cfg!(feature = "pages") && env::var("PROFILE").is_ok_and(|name| name == "release");
    match env::var_os(GIVEN) {
        Some(given) if !given.is_empty() => {
            println!("cargo::rerun-if-changed={}", given.display());
            std::path::absolute(given)
        }
        None if is_wanted && has_target()? => compile(&out),
        _ => {
            let empty = out.join("no-app");
            fs::create_dir_all(&empty).map(|()| empty)
        }
    }
}

fn has_target() -> io::Result<bool> {
    let answer = Command::new(env::var_os("RUSTC").unwrap_or_default())
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()?;
    let libraries = String::from_utf8_lossy(&answer.stdout).trim().to_owned();
    let has_target = Path::new(&libraries).is_dir();
    if !has_target {
        // While this folder is missing, each build looks again.
        println!("cargo::rerun-if-changed={libraries}");
        println!(
            "cargo::warning=the site will have no sliders or playground; to get them, run \
             `rustup target add {TARGET}` and install again with --force"
        );
    }
    Ok(has_target)
}

fn compile(out: &Path) -> io::Result<PathBuf> {
    for source in ["app", "bundler", "worker"] {
        println!("cargo::rerun-if-changed=../site/{source}");
    }
    let (app, cargo_folder) = (out.join("app"), out.join("target"));
    let status = Command::new(env!("CARGO"))
        .args(["run", "--locked", "--package", "site-bundler", "--"])
        .arg(&app)
        // The Cargo that runs this script holds the lock on its own folder.
        .env("CARGO_TARGET_DIR", &cargo_folder)
        .env("CARGO_BUILD_BUILD_DIR", &cargo_folder)
        // These are meant for the command, and may not suit a browser.
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("CARGO_BUILD_TARGET")
        .status()?;
    match status.success() {
        true => Ok(app),
        false => Err(io::Error::other("the site's app did not build")),
    }
}
