//! Confines an agent with bubblewrap. It then sees its own folder, its own program, its login and the
//! system's programs, and nothing that holds a reference: no checkout, no data folder and not this
//! binary. It keeps the network, to reach its model; its tools are kept off it by its own flags.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The agent's home, which is empty and lasts for one call.
pub(super) const HOME: &str = "/home/agent";

/// What any program needs. The rest of `/usr` is left out, since people keep sources there.
const SYSTEM: [&str; 14] = [
    "/bin",
    "/sbin",
    "/lib",
    "/lib64",
    "/etc",
    "/usr/bin",
    "/usr/sbin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/share",
];

/// The variables that name a file which an agent needs to reach its model.
const NAMED_FILES: [&str; 4] = [
    "SSL_CERT_FILE",
    "SSL_CERT_DIR",
    "NODE_EXTRA_CA_CERTS",
    "GOOGLE_APPLICATION_CREDENTIALS",
];

pub(super) struct Sandbox {
    bwrap: PathBuf,
    options: Vec<OsString>,
    program: PathBuf,
}

impl Sandbox {
    /// `login` is a file of the user's, and where the agent looks for it. An error says why the
    /// program cannot be confined on this machine.
    pub(super) fn new(program: &Path, login: Option<(PathBuf, PathBuf)>) -> Result<Self> {
        let bwrap = which::which("bwrap")
            .ok()
            .context("bubblewrap is not installed")?;
        let program = program.canonicalize()?;
        let mut options = Vec::from_iter(
            "--unshare-all --share-net --unshare-user --uid 1000 --gid 1000 --cap-drop ALL --die-with-parent \
             --new-session --proc /proc --dev /dev --tmpfs /tmp --setenv TMPDIR /tmp"
                .split(' ')
                .map(OsString::from),
        );
        options.extend(["--tmpfs", HOME, "--setenv", "HOME", HOME].map(OsString::from));
        let mut add = |option: &str, paths: &[&Path]| {
            options.push(option.into());
            options.extend(paths.iter().map(OsString::from));
        };
        let shown = shown(&program);
        for path in &shown {
            add("--ro-bind-try", &[path, path]);
        }
        for path in hidden(&shown) {
            match path.is_dir() {
                true => add("--tmpfs", &[&path]),
                false => add("--ro-bind", &[Path::new("/dev/null"), &path]),
            }
        }
        // It is writable, since the agent renews it.
        if let Some((file, place)) = &login {
            add("--bind", &[file, place]);
        }
        let sandbox = Self {
            bwrap,
            options,
            program,
        };
        let folder = tempfile::tempdir()?;
        let tried = sandbox.command(folder.path()).arg("--version").output()?;
        let said = String::from_utf8_lossy(&tried.stderr);
        ensure!(
            tried.status.success(),
            "it does not start under bubblewrap: {}",
            said.lines().last().unwrap_or_default()
        );
        Ok(sandbox)
    }

    /// The program, to be run in this folder.
    pub(super) fn command(&self, folder: &Path) -> Command {
        let mut command = Command::new(&self.bwrap);
        command
            .args(&self.options)
            .arg("--bind")
            .args([folder, folder]);
        command
            .arg("--chdir")
            .arg(folder)
            .arg("--")
            .arg(&self.program);
        command
    }
}

/// What the agent may read.
fn shown(program: &Path) -> Vec<PathBuf> {
    // A program from npm needs the packages beside it, and Codex's own package has its tools.
    let is_package = |folder: &&Path| {
        folder.ends_with("node_modules") || folder.join("codex-package.json").exists()
    };
    let installation = program
        .ancestors()
        .filter(is_package)
        .last()
        .unwrap_or(program);
    let node = which::which("node").ok();
    let libraries = node
        .as_ref()
        .and_then(|node| Some(node.canonicalize().ok()?.parent()?.with_file_name("lib")));
    let resolver = Path::new("/etc/resolv.conf").canonicalize().ok();
    let named = NAMED_FILES
        .iter()
        .filter_map(env::var_os)
        .map(PathBuf::from);
    let others = [Some(installation.to_owned()), node, libraries, resolver]
        .into_iter()
        .flatten();
    let mut shown = Vec::from(SYSTEM.map(PathBuf::from));
    for path in others.chain(named).filter(|path| path.is_absolute()) {
        if !shown.iter().any(|folder| path.starts_with(folder)) {
            shown.push(path);
        }
    }
    shown
}

/// Each place at which this binary, an installed copy or the working folder lies within `shown`.
fn hidden(shown: &[PathBuf]) -> Vec<PathBuf> {
    let installed = which::which_all("sysmobench").into_iter().flatten();
    let own = installed
        .chain(env::current_exe())
        .chain(env::current_dir());
    let mut places = Vec::new();
    for path in own.filter_map(|path| path.canonicalize().ok()) {
        // `/bin` may be a second name of `/usr/bin`.
        let within = |folder: &PathBuf| {
            Some(folder.join(path.strip_prefix(folder.canonicalize().ok()?).ok()?))
        };
        places.extend(shown.iter().filter_map(within));
    }
    places.sort_by(|a, b| b.cmp(a));
    places.dedup();
    places
}
