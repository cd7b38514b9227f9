//! Serving, testing, linting, measuring and bundling. Each native debug build selects the whole
//! workspace, so that its dependencies get the same features every time and are compiled once.

use std::path::PathBuf;
use std::{env, io};

use anyhow::{Context, Result};

use crate::product::{binary, build};
use crate::shell::{Run, command, copy_tree, root, target};
use crate::tools::{self, WASM};

/// Tells Trunk's hook that only the app is wanted.
const BUNDLE_ONLY: &str = "SYSMOBENCH_BUNDLE_ONLY";

pub(crate) fn serve(args: &[String]) -> Result<()> {
    let (bundle, binary) = (bundle()?, build("")?);
    let mut serve = command(binary, "serve");
    serve.args(args).env("SYSMOBENCH_BUNDLE", bundle).run()
}

pub(crate) fn test(args: &[String]) -> Result<()> {
    let browser = tools::for_browser_tests()?;
    let (bundle, binary) = (bundle()?, build("--tests")?);
    let mut test = browser.command("cargo", "test --workspace --no-fail-fast");
    test.env("SYSMOBENCH_BUNDLE", bundle)
        .env("SYSMOBENCH_BIN", binary);
    let unmet = crate::needs::unmet(&test)?;
    test.args(args);
    if !args.iter().any(|arg| arg == "--") {
        test.arg("--");
    }
    test.arg("--include-ignored");
    let passed = (test.args(unmet.iter().flat_map(|(name, _)| ["--skip", name]))).run();
    for (name, need) in &unmet {
        eprintln!("not run, for lack of {need}: {name}");
    }
    passed
}

pub(crate) fn lint() -> Result<()> {
    command("cargo", "fmt --all --check").run()?;
    let clippy = |what: &str| format!("clippy --locked {what} -- --deny warnings");
    command("cargo", &clippy("--workspace --all-targets")).run()?;
    command(
        "cargo",
        &clippy("--package sysmobench --no-default-features"),
    )
    .run()?;
    let in_browser = format!("--package site-app --package site-worker --target {WASM}");
    tools::for_wasm()?
        .command("cargo", &clippy(&in_browser))
        .run()?;
    crate::harness::lint(&root())
}

pub(crate) fn bench(args: &[String]) -> Result<()> {
    // The benchmark only starts processes, so it needs no optimised build of its own.
    let mut bench = command("cargo", "test --workspace --bench speed --");
    bench.env("SYSMOBENCH_BIN", build_release()?);
    bench.args(args).run()
}

pub(crate) fn bench_site(parts: &[String]) -> Result<()> {
    let (browser, bundle) = (tools::for_browser_tests()?, bundle()?);
    let mut bench = browser.command("cargo", "test --workspace --bench site --");
    bench
        .env("SYSMOBENCH_BUNDLE", bundle)
        .env("SYSMOBENCH_BIN", build_release()?);
    bench.args(parts).run()
}

/// Builds the app, and returns its folder.
pub(crate) fn bundle() -> Result<PathBuf> {
    let tools = tools::for_bundling()?;
    // Trunk runs offline, so that it downloads no tools of its own.
    tools.command("cargo", "fetch").run()?;
    let folder = target().join("bundle");
    tools
        .command("trunk", "build --dist")
        .arg(&folder)
        .env(BUNDLE_ONLY, "1")
        .stdout(io::stderr())
        .run()?;
    Ok(folder)
}

pub(crate) fn trunk_hook() -> Result<()> {
    let staging = env::var_os("TRUNK_STAGING_DIR").context("this job is for Trunk to run")?;
    if env::var_os(BUNDLE_ONLY).is_some() {
        return Ok(());
    }
    let site = target().join("site");
    command(build("")?, "build --bundle")
        .arg(&staging)
        .arg("--out")
        .arg(&site)
        .run()?;
    copy_tree(&site, staging.as_ref())
}

fn build_release() -> Result<PathBuf> {
    command("cargo", "build --release --locked --package sysmobench").run()?;
    Ok(binary("release"))
}
