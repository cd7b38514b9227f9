//! Says which WebAssembly bundle to embed, if any, and fingerprints the source, so that no kept
//! page outlives the code behind it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::{env, fs, io};

use walkdir::WalkDir;

fn main() -> io::Result<()> {
    // Cargo does not see a file that is added to an embedded folder.
    for part in ["forks", "published", "submissions", "systems"] {
        println!("cargo::rerun-if-changed=../data/{part}");
    }
    let no_bundle = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("no-bundle");
    fs::create_dir_all(&no_bundle)?;
    println!("cargo::rerun-if-env-changed=SYSMOBENCH_EMBED_BUNDLE");
    let given = env::var_os("SYSMOBENCH_EMBED_BUNDLE").map(PathBuf::from);
    if let Some(bundle) = &given {
        println!("cargo::rerun-if-changed={}", bundle.display());
    }
    let bundle = std::path::absolute(given.unwrap_or(no_bundle))?;
    println!("cargo::rustc-env=EMBEDDED_BUNDLE={}", bundle.display());

    let mut hasher = DefaultHasher::new();
    for top in [
        "src",
        "crates",
        "../site/src",
        "../assets",
        "../docs",
        "../Cargo.lock",
    ] {
        println!("cargo::rerun-if-changed={top}");
        let walk = WalkDir::new(top).sort_by_file_name().into_iter();
        for found in walk.filter_entry(|found| found.file_name() != "tests") {
            let found = found?;
            if found.file_type().is_file() {
                (found.path(), fs::read(found.path())?).hash(&mut hasher);
            }
        }
    }
    println!(
        "cargo::rustc-env=WRITER_FINGERPRINT={:016x}",
        hasher.finish()
    );
    Ok(())
}
