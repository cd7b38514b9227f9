//! Embeds the built-in data folder and, if one is given, the WebAssembly bundle. It also
//! fingerprints the source, so that no cached score or kept page outlives the code behind it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());

    let mut data = Vec::new();
    for part in ["forks", "published", "submissions", "systems"] {
        data.extend(watch(&package.join("../data"), part)?);
    }
    fs::write(out.join("data.rs"), table(&data))?;

    println!("cargo::rerun-if-env-changed=SYSMOBENCH_EMBED_BUNDLE");
    let bundle = env::var_os("SYSMOBENCH_EMBED_BUNDLE").map(|dir| watch(Path::new(&dir), ""));
    fs::write(
        out.join("bundle.rs"),
        table(&bundle.transpose()?.unwrap_or_default()),
    )?;

    // The code that writes the output includes the engine, so the second hash goes on from the first.
    let mut hasher = DefaultHasher::new();
    let lock = package.join("../Cargo.lock");
    println!("cargo::rerun-if-changed={}", lock.display());
    fs::read(lock)?.hash(&mut hasher);
    for (variable, folders) in [
        ("ENGINE_FINGERPRINT", &["crates"][..]),
        (
            "WRITER_FINGERPRINT",
            &["src", "../site/src", "../assets", "../docs"],
        ),
    ] {
        for folder in folders {
            for (name, path) in watch(&package, folder)? {
                (name, fs::read(path)?).hash(&mut hasher);
            }
        }
        println!("cargo::rustc-env={variable}={:016x}", hasher.finish());
    }
    Ok(())
}

/// The files under `root/part` that are not hidden, by their paths from `root`. The build reruns
/// when they change.
fn watch(root: &Path, part: &str) -> io::Result<Vec<(String, PathBuf)>> {
    let top = root.join(part);
    println!("cargo::rerun-if-changed={}", top.display());
    let mut files = Vec::new();
    let mut pending = Vec::from_iter(top.is_dir().then(|| (part.to_owned(), top)));
    while let Some((prefix, folder)) = pending.pop() {
        for child in fs::read_dir(folder)? {
            let child = child?;
            let name = child.file_name().to_string_lossy().into_owned();
            let list = if child.file_type()?.is_dir() {
                &mut pending
            } else {
                &mut files
            };
            if !name.starts_with('.') {
                let name = format!("{prefix}/{name}")
                    .trim_start_matches('/')
                    .to_owned();
                list.push((name, child.path()));
            }
        }
    }
    files.sort();
    Ok(files)
}

/// An expression of type `&[(&str, &[u8])]`.
fn table(files: &[(String, PathBuf)]) -> String {
    let rows = files
        .iter()
        .map(|(name, path)| format!("({name:?}, include_bytes!({path:?})),\n"));
    format!("&[{}]", rows.collect::<String>())
}
