//! Hashes the code that a score depends on, without its tests, as the engine's revision.

use std::{fs, io};

use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

const FOLDERS: &[&str] = &[
    "../tla-syntax/library",
    "../tla-syntax/src",
    "../tla-check/src",
    "../board/src",
    "../submission/src",
    "../task/src",
    "src",
];

fn main() -> io::Result<()> {
    let mut hash = Sha256::new();
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
        for found in walk.filter_entry(is_source) {
            let path = found?.into_path();
            if path.is_file() {
                let text = fs::read_to_string(path)?.replace('\r', "");
                // Clippy sees to it that nothing follows a module of tests.
                let code = text.split("#[cfg(test)]\nmod tests {").next();
                hash.update(code.unwrap_or_default().trim_end());
            }
        }
    }
    println!("cargo::rustc-env=ENGINE_REVISION={:.12x}", hash.finalize());
    Ok(())
}

fn is_source(found: &DirEntry) -> bool {
    let name = found.file_name().to_string_lossy();
    !name.starts_with('.') && name.trim_end_matches(".rs") != "tests"
}
