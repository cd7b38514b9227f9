//! Runs the classes of `tla2tools.jar`, each time in a folder of its own and under a time limit.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use zip::ZipArchive;

use crate::scoring::child::wait_or_kill;
use crate::store::files;
use crate::store::sources::sha256;

/// The most output of one run that is read.
const MAX_OUTPUT_BYTES: u64 = 512 << 20;

/// Where in a jar TLC looks for the text of a module, and for its code.
const MODULE_FOLDERS: [&str; 2] = ["", "tla2sany/StandardModules"];
const CODE_FOLDERS: [&str; 3] = ["", "tlc2/module", "tlc2/overrides"];

/// The JVM's settings for a run of any length, and for the many short ones of scoring. Those would
/// spend more time on the optimising compiler than it saves.
const FOR_LONG_RUNS: &[&str] = &["-XX:+UseParallelGC"];
const FOR_SHORT_RUNS: &[&str] = &["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"];

pub(crate) struct Jvm {
    java: PathBuf,
    jar: PathBuf,
    jar_sha256: String,
    /// The names of the modules and classes on the class path, or why they are not known.
    names: Result<BTreeSet<String>, String>,
    timeout: Duration,
    tuning: &'static [&'static str],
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
            names: names_in(jar)
                .map_err(|error| format!("{} is not a jar: {error}", jar.display())),
            java: std::path::absolute(java)?,
            jar: std::path::absolute(jar)?,
            timeout,
            tuning: FOR_LONG_RUNS,
        })
    }

    pub(crate) fn for_short_runs(self) -> Self {
        Self {
            tuning: FOR_SHORT_RUNS,
            ..self
        }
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
            .args(self.tuning)
            .args([
                "-XX:-UsePerfData",
                "-Xss64m",
                "-Dfile.encoding=UTF-8",
                "-Dstdout.encoding=UTF-8",
                "-Dstderr.encoding=UTF-8",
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

/// The modules in a jar and in those that its manifest adds, and the classes that TLC would take
/// for the code of a module.
fn names_in(jar: &Path) -> Result<BTreeSet<String>> {
    let (mut names, mut seen) = (BTreeSet::new(), BTreeSet::new());
    let mut pending = vec![jar.canonicalize()?];
    while let Some(path) = pending.pop() {
        let mut archive = ZipArchive::new(File::open(&path)?)?;
        names.extend(archive.file_names().filter_map(|entry| {
            let (folder, file) = entry.rsplit_once('/').unwrap_or(("", entry));
            let code = file
                .strip_suffix(".class")
                .filter(|_| CODE_FOLDERS.contains(&folder));
            code.or(file
                .strip_suffix(".tla")
                .filter(|_| MODULE_FOLDERS.contains(&folder)))
                .map(str::to_owned)
        }));
        let manifest = archive
            .by_name("META-INF/MANIFEST.MF")
            .ok()
            .map(std::io::read_to_string);
        // A line that starts with a space continues the one before.
        let manifest = manifest
            .transpose()?
            .unwrap_or_default()
            .replace('\r', "")
            .replace("\n ", "");
        let added = manifest
            .lines()
            .filter_map(|line| line.strip_prefix("Class-Path:"));
        let added = added
            .flat_map(str::split_whitespace)
            .filter_map(|name| path.with_file_name(name).canonicalize().ok());
        pending.extend(added.filter(|path| path.is_file() && seen.insert(path.clone())));
    }
    Ok(names)
}

impl phases::Java for Jvm {
    fn has_module(&self, name: &str) -> bool {
        self.names.as_ref().is_ok_and(|names| names.contains(name))
    }

    fn jar_sha256(&self) -> &str {
        &self.jar_sha256
    }

    fn run(
        &self,
        class: &str,
        args: &[&str],
        files: &BTreeMap<String, String>,
    ) -> Result<String, String> {
        self.names.as_ref()?;
        self.execute(class, args, files)
            .map_err(|error| format!("{error:#}"))
    }
}
