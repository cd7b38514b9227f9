//! Runs the classes of `tla2tools.jar`, each time in a folder of its own and under a time limit.

use std::collections::BTreeMap;
use std::env;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::scoring::child::wait_or_kill;
use crate::store::files;
use crate::store::sources::sha256;

/// The most output of one run that is read.
const MAX_OUTPUT_BYTES: u64 = 512 << 20;

pub(crate) struct Jvm {
    java: PathBuf,
    jar: PathBuf,
    jar_sha256: String,
    timeout: Duration,
}

impl Jvm {
    /// Finds Java on `PATH` or under `JAVA_HOME`.
    pub(crate) fn new(jar: &Path, timeout: Duration) -> Result<Self> {
        let in_home = || {
            let folder = Path::new(&env::var_os("JAVA_HOME")?).join("bin");
            which::which(folder.join("java")).ok()
        };
        let java = which::which("java").ok().or_else(in_home).context(
            "`--engine tlc` needs Java 11 or later: put `java` on PATH, or set JAVA_HOME",
        )?;
        ensure!(jar.is_file(), "there is no TLC jar at {}", jar.display());
        let bytes = fs::read(jar).with_context(|| format!("cannot read {}", jar.display()))?;
        Ok(Self {
            jar_sha256: sha256(&bytes),
            java: std::path::absolute(java)?,
            jar: std::path::absolute(jar)?,
            timeout,
        })
    }

    fn execute(
        &self,
        class: &str,
        args: &[&str],
        inputs: &BTreeMap<String, String>,
    ) -> Result<String> {
        // Parallel runs that shared a temporary or home folder would overwrite each other's files.
        let scratch = TempDir::new()?;
        let [work, home, log] = ["work", "home", "log"].map(|name| scratch.path().join(name));
        fs::create_dir(&home)?;
        for (name, text) in inputs {
            files::check_name("a module's file", name)?;
            files::write_new(&work.join(name), text)?;
        }
        let output = File::create(&log)?;
        let child = Command::new(&self.java)
            .args([
                "-XX:+UseParallelGC",
                "-XX:-UsePerfData",
                "-Xss64m",
                "-Dfile.encoding=UTF-8",
                "-Duser.language=en",
            ])
            .args(
                ["-Djava.io.tmpdir", "-Duser.home"].map(|key| format!("{key}={}", home.display())),
            )
            .arg("-cp")
            .arg(&self.jar)
            .arg(class)
            .args(args)
            .current_dir(&work)
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(output)
            .spawn()
            .with_context(|| format!("cannot run {}", self.java.display()))?;
        ensure!(
            wait_or_kill(child, self.timeout)?.is_some(),
            "{class} was stopped after {} s; raise --tlc-timeout",
            self.timeout.as_secs()
        );
        let mut printed = Vec::new();
        File::open(&log)?
            .take(MAX_OUTPUT_BYTES)
            .read_to_end(&mut printed)?;
        ensure!(
            (printed.len() as u64) < MAX_OUTPUT_BYTES,
            "{class} printed too much"
        );
        Ok(String::from_utf8_lossy(&printed).into_owned())
    }
}

impl phases::Java for Jvm {
    fn jar_sha256(&self) -> &str {
        &self.jar_sha256
    }

    fn run(
        &self,
        class: &str,
        args: &[&str],
        files: &BTreeMap<String, String>,
    ) -> Result<String, String> {
        self.execute(class, args, files)
            .map_err(|error| format!("{error:#}"))
    }
}
