//! Says which app to embed, and fingerprints the source, so that no kept page outlives the code
//! behind it.

mod app;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{fs, io};

use walkdir::WalkDir;

/// All that decides what a build writes, apart from the data and the app.
const WRITERS: [&str; 6] = [
    "src",
    "crates",
    "../site/src",
    "../assets",
    "../docs",
    "../Cargo.lock",
];

fn main() -> io::Result<()> {
    // Cargo does not see a file that is added to an embedded folder.
    for part in ["forks", "published", "submissions", "systems"] {
        println!("cargo::rerun-if-changed=../data/{part}");
    }
    let app = app::folder()?;
    println!("cargo::rustc-env=EMBEDDED_BUNDLE={}", app.display());
    println!(
        "cargo::rustc-env=WRITER_FINGERPRINT={:016x}",
        fingerprint()?
    );
    Ok(())
}

fn fingerprint() -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    for top in WRITERS {
        println!("cargo::rerun-if-changed={top}");
        let walk = WalkDir::new(top).sort_by_file_name().into_iter();
        for found in walk.filter_entry(|found| found.file_name() != "tests") {
            let found = found?;
            if found.file_type().is_file() {
                (found.path(), fs::read(found.path())?).hash(&mut hasher);
            }
        }
    }
    Ok(hasher.finish())
}
