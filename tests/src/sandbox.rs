//! A folder of a test's own, and the programs that run in it.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::{Output, binary, files_under, isolation, root};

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

    /// Every file under a folder of the sandbox, by its path from there.
    pub fn files(&self, relative: &str) -> BTreeMap<String, Vec<u8>> {
        files_under(&self.path(relative))
    }

    /// Those of them that have this text.
    pub fn files_holding(&self, relative: &str, text: &str) -> Vec<String> {
        let mut files = self.files(relative);
        files.retain(|_, bytes| String::from_utf8_lossy(bytes).contains(text));
        files.into_keys().collect()
    }

    /// Copies a folder, such as one under [`crate::root`], to a place in the sandbox.
    pub fn copy(&self, from: &Path, relative: &str) {
        for (name, content) in files_under(from) {
            self.write(&format!("{relative}/{name}"), content);
        }
    }

    /// Makes a built-in folder, such as `systems/spin`, the user's own.
    pub fn copy_built_in(&self, folder: &str) {
        let path = format!("data/{folder}");
        self.copy(&root().join(&path), &path);
    }

    /// Replaces a text wherever a file has it, which it must.
    #[track_caller]
    pub fn edit(&self, relative: &str, old: &str, new: &str) {
        let text = self.read(relative);
        assert!(text.contains(old), "{relative} has no {old:?}");
        self.write(relative, text.replace(old, new));
    }

    /// A program, ready to run in the sandbox, and out of reach of any real provider or agent.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).stdin(Stdio::null());
        isolation::isolate(&mut command);
        command
    }

    /// The binary, ready to run with the words of this line.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(binary());
        command.args(line.split_whitespace());
        command
    }

    /// A shell script that stops at its first failure, and in which `sysmobench` is the binary.
    pub fn shell(&self, script: &str) -> Command {
        let script = format!("sysmobench() {{ \"$0\" \"$@\"; }}\n{script}");
        let mut shell = self.program("sh");
        let binary = binary().to_str().unwrap().replace(MAIN_SEPARATOR, "/");
        shell.args(["-ec", &script, &binary]);
        shell
    }

    /// Makes a folder a git repository, whatever the developer's settings. Returns its one commit.
    pub fn commit(&self, relative: &str) -> String {
        let git = |line: &str| {
            let mut git = self.program("git");
            git.args(line.split(' ')).current_dir(self.path(relative));
            git.env("GIT_CONFIG_GLOBAL", self.path("absent"));
            Output::of(&mut git).exits(0).stdout
        };
        git("init");
        git("add .");
        git("-c user.name=test -c user.email=test@example.org commit -m Source");
        git("rev-parse HEAD").trim().to_owned()
    }

    /// Runs the binary to its end.
    pub fn run(&self, line: &str) -> Output {
        Output::of(&mut self.command(line))
    }
}
