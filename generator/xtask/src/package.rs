//! `cargo xtask package`: the release archive, whose binary holds the data and the app.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::jobs;
use crate::shell::{Run, command, copy_tree, root, target};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Compile the last commit of this repository, not the working tree. A later
    /// `cargo install --git URL --target-dir target/from-git` then reuses the libraries
    #[arg(long, value_name = "URL")]
    git: Option<String>,
    /// Embed this app, which `cargo xtask bundle` has built already
    #[arg(long, value_name = "DIR")]
    bundle: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let bundle = match args.bundle {
        Some(folder) => std::path::absolute(folder)?,
        None => jobs::bundle()?,
    };
    let version = env!("CARGO_PKG_VERSION");
    let name = format!("sysmobench-{version}-{ARCH}-{OS}");
    let scratch = tempfile::tempdir_in(target())?;
    let folder = scratch.path().join(&name);
    copy_tree(&root().join("docs"), &folder.join("docs"))?;
    for file in ["README.md", "LICENSE"] {
        let copied = fs::copy(root().join(file), folder.join(file));
        copied.with_context(|| format!("cannot copy {file}"))?;
    }
    let binary = compile(args.git.as_deref(), &bundle, scratch.path())?;
    fs::rename(&binary, folder.join(binary.file_name().unwrap_or_default()))?;

    let archive = target().join(format!("{name}.tar.gz"));
    let mut tar = command("tar", "-czf");
    tar.arg(&archive).arg(&name).current_dir(&scratch).run()?;
    println!("{}", archive.display());
    Ok(())
}

/// Installs the command under `prefix`, with the app built in, and returns its path.
fn compile(git: Option<&str>, bundle: &Path, prefix: &Path) -> Result<PathBuf> {
    let mut install = command("cargo", "install --locked --no-track sysmobench");
    match git {
        Some(url) => {
            // Cargo takes our crates from a repository for unchanged, whichever commit it last
            // built them from. So they get a folder of their own, and are removed from it first.
            let folder = target().join("from-git");
            if folder.exists() {
                let mut clean = command("cargo", "clean --release --workspace --target-dir");
                clean.arg(&folder).run()?;
            }
            install.args(["--git", url, "--target-dir"]).arg(folder)
        }
        None => install
            .args(["--path", "generator", "--target-dir"])
            .arg(target()),
    };
    install.arg("--root").arg(prefix);
    // Cargo would advise adding the scratch folder to PATH.
    let (path, programs) = (env::var_os("PATH").unwrap_or_default(), prefix.join("bin"));
    let path = env::join_paths(env::split_paths(&path).chain([programs.clone()]))?;
    install.env("PATH", path);
    install.env("SYSMOBENCH_EMBED_BUNDLE", bundle).run()?;
    Ok(programs.join(format!("sysmobench{EXE_SUFFIX}")))
}
