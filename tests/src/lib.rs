//! What the end-to-end tests share: the binary, a folder to run it in, and checks on what it says.

#[cfg(feature = "browser")]
pub mod browser;
mod isolation;
mod mock;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{env, fs};

use tempfile::TempDir;

pub use mock::{Answer, Mock, Request};

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The binary under test: the one that `SYSMOBENCH_BIN` names, or else a fresh build.
pub fn binary() -> &'static Path {
    static BINARY: OnceLock<PathBuf> = OnceLock::new();
    BINARY.get_or_init(|| match env::var_os("SYSMOBENCH_BIN") {
        Some(path) => root().join(path),
        None => {
            let mut build = Command::new(env!("CARGO"));
            build
                .args(["build", "--package", "sysmobench"])
                .current_dir(root());
            assert!(build.status().unwrap().success(), "the build failed");
            let name = format!("sysmobench{}", env::consts::EXE_SUFFIX);
            env::current_exe()
                .unwrap()
                .ancestors()
                .nth(2)
                .unwrap()
                .join(name)
        }
    })
}

/// A path under `SYSMOBENCH_SHARED`, the folder of other people's files. If that is unset, this
/// says that the test is skipped; if it is set, the path must exist.
pub fn shared(relative: &str) -> Option<PathBuf> {
    let Some(folder) = env::var_os("SYSMOBENCH_SHARED") else {
        eprintln!("skipped: SYSMOBENCH_SHARED is not set, and this test reads {relative}");
        return None;
    };
    let path = root().join(folder).join(relative);
    assert!(path.exists(), "{} is missing", path.display());
    Some(path)
}

/// An empty working folder, which is removed when it is dropped.
pub struct Sandbox(TempDir);

impl Default for Sandbox {
    fn default() -> Self {
        Self(TempDir::new().unwrap())
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, relative: &str) -> String {
        let text = fs::read_to_string(self.path(relative));
        text.unwrap_or_else(|error| panic!("{relative}: {error}"))
    }

    #[track_caller]
    pub fn json(&self, relative: &str) -> serde_json::Value {
        self.read(relative).parse().unwrap()
    }

    /// Copies a folder, such as one under [`root`], to a place in the sandbox.
    pub fn copy(&self, from: &Path, relative: &str) {
        for (name, content) in files_under(from) {
            self.write(&format!("{relative}/{name}"), content);
        }
    }

    /// The binary, ready to run in the sandbox, and out of reach of any real provider or agent.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(binary());
        command
            .args(args)
            .current_dir(self.0.path())
            .stdin(Stdio::null());
        isolation::isolate(&mut command);
        command
    }

    /// Runs the binary to its end.
    pub fn run(&self, args: &[&str]) -> Output {
        Output::of(&mut self.command(args))
    }
}

/// Every file under a folder, by its path from there.
pub fn files_under(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let found = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap);
    let files = found
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| {
            let name = entry.path().strip_prefix(folder).unwrap().to_string_lossy();
            (name.replace('\\', "/"), fs::read(entry.path()).unwrap())
        });
    files.collect()
}

/// What a finished command said.
#[derive(Debug)]
pub struct Output {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(
            self.status,
            Some(status),
            "{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Asserts that standard error has each of these.
    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Self {
        for part in parts {
            assert!(
                self.stderr.contains(part),
                "no {part:?} in:\n{}",
                self.stderr
            );
        }
        self
    }

    /// Standard output as JSON.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        self.stdout.parse().unwrap()
    }
}
