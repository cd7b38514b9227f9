//! The checkout under test: its files, and its binary.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, fs};

/// How long a test waits for anything. Only a failing test waits it out, even on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(300);

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The text of a file of the checkout.
pub fn text_of(relative: &str) -> String {
    fs::read_to_string(root().join(relative)).unwrap()
}

/// Kills a command, and returns its exit status if it had ended by itself.
pub fn kill(child: &mut Child) -> Option<i32> {
    // On Windows a killed process has an exit status too.
    let ended = child.try_wait().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    ended?.code()
}

/// The binary under test: the one that `SYSMOBENCH_BIN` names, or else a fresh build.
pub fn binary() -> &'static Path {
    static BINARY: OnceLock<PathBuf> = OnceLock::new();
    BINARY.get_or_init(|| match env::var_os("SYSMOBENCH_BIN") {
        Some(path) => root().join(path),
        None => {
            let mut build = Command::new(env!("CARGO"));
            build.arg("build").arg("--package=sysmobench");
            let status = build.current_dir(root()).status().unwrap();
            assert!(status.success(), "the build failed");
            // This test is `deps/<name>` in the same folder.
            let test = env::current_exe().unwrap();
            let name = format!("sysmobench{}", env::consts::EXE_SUFFIX);
            test.parent().unwrap().with_file_name(name)
        }
    })
}

/// A path under `SYSMOBENCH_SHARED`, the folder of other people's files. A test that calls this is
/// marked `#[ignore = "needs SYSMOBENCH_SHARED"]`.
pub fn shared(relative: &str) -> PathBuf {
    let folder = env::var_os("SYSMOBENCH_SHARED").expect("SYSMOBENCH_SHARED is not set");
    let path = root().join(folder).join(relative);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// Every file under a folder, by its path from there.
pub fn files_under(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry.unwrap();
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder).unwrap().to_string_lossy();
            files.insert(name.replace('\\', "/"), fs::read(entry.path()).unwrap());
        }
    }
    files
}

/// The ids of the built-in systems, in order.
pub fn systems() -> Vec<String> {
    let folders = root().join("data/systems").read_dir().unwrap();
    let mut ids: Vec<String> = folders
        .map(Result::unwrap)
        .filter(|folder| folder.path().join("task.yaml").exists())
        .map(|folder| folder.file_name().into_string().unwrap())
        .collect();
    ids.sort();
    ids
}
