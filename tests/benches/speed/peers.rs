//! Starts SANY and TLC as their users do, with the JVM's own choice of heap.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::measure::Cost;

pub(crate) struct Tlc {
    pub(crate) jar: PathBuf,
}

impl Tlc {
    pub(crate) fn new(jar: &Path) -> Self {
        Self { jar: absolute(jar) }
    }

    pub(crate) fn parse(&self, spec: &Path) -> Cost {
        self.run("tla2sany.SANY", spec, &[])
    }

    /// Checks a spec under the cfg of its name, with one worker. It writes beside the spec.
    pub(crate) fn check(&self, spec: &Path) -> Cost {
        self.run("tlc2.TLC", spec, &["-workers", "1", "-noGenerateSpecTE"])
    }

    fn run(&self, class: &str, spec: &Path, flags: &[&str]) -> Cost {
        let home = tempfile::tempdir().unwrap();
        // The community's modules are found where TLC's own manifest expects them.
        let modules = self.jar.with_file_name("CommunityModules.jar");
        let mut java = Command::new("java");
        java.arg("-XX:+UseParallelGC")
            .args(
                ["java.io.tmpdir", "user.home"]
                    .map(|key| format!("-D{key}={}", home.path().display())),
            )
            .arg("-cp")
            .arg(std::env::join_paths([&self.jar, &modules]).unwrap())
            .arg(class)
            .args(flags)
            .arg(spec.file_name().unwrap())
            .current_dir(spec.parent().unwrap());
        Cost::of(&mut java)
    }
}

#[track_caller]
pub(crate) fn absolute(path: &Path) -> PathBuf {
    let found = path.canonicalize();
    found.unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}
