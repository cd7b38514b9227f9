//! Finds or installs the tools beyond Rust. One that is on `PATH` at a fitting version is used as
//! it is; any other goes into a folder of its own under `.tools/`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result, bail, ensure};

use crate::shell::{Run, command, root, target};

pub(crate) const WASM: &str = "wasm32-unknown-unknown";
const TRUNK: &str = "0.21.14";
/// The release of Rust that is taken from conda-forge where rustup cannot add the target.
const CONDA_RUST: &str = "1.96.0";
const AXE: &str = "axe-core@4.14.1";

/// The browsers that the tests can drive, each with its WebDriver.
const BROWSERS: [(&str, &str); 5] = [
    ("chromium", "chromedriver"),
    ("chromium-browser", "chromedriver"),
    ("google-chrome", "chromedriver"),
    ("firefox", "geckodriver"),
    ("firefox-esr", "geckodriver"),
];

/// The folders that go before `PATH`, and the variables that go with them.
#[derive(Default)]
pub(crate) struct Tools {
    folders: Vec<PathBuf>,
    variables: Vec<(&'static str, OsString)>,
}

/// A Rust that builds for WebAssembly.
pub(crate) fn for_wasm() -> Result<Tools> {
    let mut tools = Tools::default();
    let has_target = |tools: &Tools| {
        let folder = tools
            .command("rustc", &format!("--print target-libdir --target {WASM}"))
            .answer();
        folder.is_some_and(|folder| PathBuf::from(folder).is_dir())
    };
    let packages = format!("rust={CONDA_RUST} rust-std-{WASM}={CONDA_RUST}");
    let install = |prefix: &Path| {
        // The compiler on PATH need not be rustup's, so its word is not enough.
        let added = command("rustup", &format!("target add {WASM}"))
            .run()
            .is_ok();
        if added && has_target(&Tools::default()) {
            Ok(())
        } else {
            conda(prefix, &packages)
        }
    };
    let advice = format!("run `rustup target add {WASM}`, or put micromamba or conda on PATH");
    tools.require("rust", has_target, install, &advice)?;
    if tools.folders.iter().any(|folder| folder.exists()) {
        // Two compilers in one target folder would rebuild each other's build scripts.
        tools
            .variables
            .push(("CARGO_TARGET_DIR", target().join("wasm").into()));
    }
    Ok(tools)
}

/// Trunk, which builds the site again whenever a file changes.
pub(crate) fn for_trunk() -> Result<Tools> {
    let fits = |tools: &Tools| {
        let version = tools.version("trunk");
        version.is_some_and(|it| it.starts_with("trunk 0.21."))
    };
    let from_source = format!("install trunk --version {TRUNK} --locked");
    let install = |prefix: &Path| {
        conda(prefix, &format!("trunk={TRUNK}")).or_else(|_| {
            command("cargo", &from_source)
                .arg("--root")
                .arg(prefix)
                .run()
        })
    };
    let mut tools = Tools::default();
    tools.require(
        "trunk",
        fits,
        install,
        &format!("run `cargo {from_source}`"),
    )?;
    Ok(tools)
}

/// A browser and its WebDriver, and axe-core where npm can fetch it.
pub(crate) fn for_browser_tests() -> Result<Tools> {
    let mut tools = Tools::default();
    let has_browser = |tools: &Tools| {
        let has = |program| tools.version(program).is_some();
        BROWSERS
            .iter()
            .any(|(browser, driver)| has(driver) && has(browser))
    };
    let advice = "install Chromium with chromedriver, or Firefox with geckodriver";
    tools.require(
        "browser",
        has_browser,
        |prefix| conda(prefix, "firefox geckodriver"),
        advice,
    )?;
    tools
        .variables
        .extend(axe().map(|file| ("AXE_CORE", file.into())));
    Ok(tools)
}

/// One test needs it, so its absence stops nothing else.
fn axe() -> Option<PathBuf> {
    let prefix = root().join(".tools/axe");
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let file = prefix.join("node_modules/axe-core/axe.min.js");
    if !file.exists() {
        let args = format!("install {AXE} --no-save --no-audit --ignore-scripts --prefix");
        if let Err(error) = command(npm, &args).arg(&prefix).stdout(io::stderr()).run() {
            eprintln!(
                "note: the accessibility audit needs {AXE}, which npm did not fetch: {error:#}"
            );
        }
    }
    file.exists().then_some(file)
}

impl Tools {
    /// A program that sees these tools.
    pub(crate) fn command(&self, program: &str, args: &str) -> Command {
        let mut command = command(program, args);
        command
            .env("PATH", self.path())
            .envs(self.variables.clone());
        command
    }

    pub(crate) fn path(&self) -> OsString {
        let own = env::var_os("PATH").unwrap_or_default();
        let folders = self.folders.iter().cloned().chain(env::split_paths(&own));
        env::join_paths(folders).unwrap_or(own)
    }

    /// Looks on `PATH`, then in `.tools/<name>`, and last installs there.
    fn require(
        &mut self,
        name: &str,
        fits: impl Fn(&Self) -> bool,
        install: impl FnOnce(&Path) -> Result<()>,
        advice: &str,
    ) -> Result<()> {
        if fits(self) {
            return Ok(());
        }
        let prefix = root().join(".tools").join(name);
        // On Windows, conda puts programs under `Library`.
        let folders = ["bin", "Library/bin"].map(|folder| prefix.join(folder));
        self.folders.splice(..0, folders);
        if fits(self) {
            return Ok(());
        }
        eprintln!("Setting up {name}, which is missing or has another version. This happens once.");
        // Whatever is here is of another version, or was cut short.
        fs::remove_dir_all(&prefix).ok();
        install(&prefix).with_context(|| format!("cannot set up {name}; {advice}"))?;
        ensure!(
            fits(self),
            "{name} was installed but does not run; {advice}"
        );
        Ok(())
    }

    fn version(&self, program: &str) -> Option<String> {
        self.command(program, "--version").answer()
    }
}

fn conda(prefix: &Path, packages: &str) -> Result<()> {
    let is_installed = |program: &&str| command(program, "--version").answer().is_some();
    let Some(program) = ["micromamba", "mamba", "conda"]
        .into_iter()
        .find(is_installed)
    else {
        bail!("neither micromamba nor conda is on PATH");
    };
    let args =
        format!("create --yes --quiet --override-channels -c conda-forge {packages} --prefix");
    command(program, &args)
        .arg(prefix)
        .stdout(io::stderr())
        .run()
}
