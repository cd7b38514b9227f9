//! `cargo xtask package`: the release archive, whose binary holds the data and the app.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::shell::{Run, command, copy_tree, root, target};
use crate::tools;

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
    let version = env!("CARGO_PKG_VERSION");
    let name = format!("sysmobench-{version}-{ARCH}-{OS}");
    let scratch = tempfile::tempdir_in(target())?;
    let folder = scratch.path().join(&name);
    copy_tree(&root().join("docs"), &folder.join("docs"))?;
    for file in ["README.md", "LICENSE"] {
        let copied = fs::copy(root().join(file), folder.join(file));
        copied.with_context(|| format!("cannot copy {file}"))?;
    }
    let binary = compile(&args, scratch.path())?;
    fs::rename(&binary, folder.join(binary.file_name().unwrap_or_default()))?;

    // GNU tar would take the drive in a Windows path for a host.
    let file = format!("{name}.tar.gz");
    let mut tar = command("tar", "-czf");
    tar.args([&file, &name]).current_dir(&scratch).run()?;
    let archive = target().join(&file);
    fs::rename(scratch.path().join(file), &archive)?;
    println!("{}", archive.display());
    Ok(())
}

/// Installs the command under `prefix`, with the app built in, and returns its path.
fn compile(args: &Args, prefix: &Path) -> Result<PathBuf> {
    let tools = match args.bundle {
        Some(_) => tools::Tools::default(),
        None => tools::for_wasm()?,
    };
    let mut install = tools.command("cargo", "install --locked --no-track sysmobench");
    match &args.git {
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
        None => install.args(["--path", "generator"]),
    };
    install.arg("--root").arg(prefix);
    // Cargo would advise adding the scratch folder to PATH.
    let programs = prefix.join("bin");
    let path = env::join_paths(env::split_paths(&tools.path()).chain([programs.clone()]))?;
    if let Some(bundle) = &args.bundle {
        install.env("SYSMOBENCH_EMBED_BUNDLE", std::path::absolute(bundle)?);
    }
    install.env("PATH", path).run()?;
    Ok(programs.join(format!("sysmobench{EXE_SUFFIX}")))
}
