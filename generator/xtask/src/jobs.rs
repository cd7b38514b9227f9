//! Serving, testing, linting, measuring and bundling.

use std::path::PathBuf;
use std::{env, io};

use anyhow::{Context, Result};

use crate::product::{binary, build};
use crate::shell::{Run, command, copy_tree, root, target};
use crate::tools::{self, Tools, WASM};

/// The first time, the site is served as soon as its pages exist, and the app is built meanwhile.
pub(crate) fn serve(args: &[String]) -> Result<()> {
    let mut serve = command(build("")?, "serve");
    if bundle_folder().exists() {
        serve.env("SYSMOBENCH_BUNDLE", bundle()?);
    } else {
        serve.arg("--bundler").arg(env::current_exe()?);
    }
    serve.args(args).run()
}

/// Runs every test that this machine can, and then lists the others.
pub(crate) fn test(args: &[String]) -> Result<()> {
    const CARGO_TEST: &str = "test --workspace --no-fail-fast";
    let browser = tools::for_browser_tests().and_then(|it| Ok((it, tools::for_wasm()?)));
    let (mut test, mut left_out) = match browser {
        Ok((browser, wasm)) => {
            let mut test = browser.command("cargo", CARGO_TEST);
            test.env("SYSMOBENCH_BUNDLE", bundle_with(&wasm)?);
            (test, Vec::new())
        }
        Err(error) => {
            let reason = format!("a browser or the app ({error:#})");
            (
                command("cargo", CARGO_TEST),
                vec![("browser::".into(), reason)],
            )
        }
    };
    test.env("SYSMOBENCH_BIN", build("--tests")?);
    left_out.extend(crate::needs::unmet(&test)?);
    test.args(args);
    if !args.iter().any(|arg| arg == "--") {
        test.arg("--");
    }
    test.arg("--include-ignored");
    let passed = (test.args(left_out.iter().flat_map(|(name, _)| ["--skip", name]))).run();
    for (name, need) in &left_out {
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
    bundle_with(&tools::for_wasm()?)
}

fn bundle_with(tools: &Tools) -> Result<PathBuf> {
    let mut bundler = tools.command("cargo", "run --locked --package site-bundler --");
    bundler.arg(bundle_folder()).stdout(io::stderr()).run()?;
    Ok(bundle_folder())
}

fn bundle_folder() -> PathBuf {
    target().join("bundle")
}

pub(crate) fn trunk_hook() -> Result<()> {
    let staging = env::var_os("TRUNK_STAGING_DIR").context("this job is for Trunk to run")?;
    let site = target().join("site");
    command(build("")?, "build --bundle")
        .arg(bundle()?)
        .arg("--out")
        .arg(&site)
        .run()?;
    copy_tree(&site, staging.as_ref())
}

/// Without the app, which a benchmark of the site is given apart.
fn build_release() -> Result<PathBuf> {
    let mut build = command("cargo", "build --release --locked --package sysmobench");
    build.env("SYSMOBENCH_EMBED_BUNDLE", "").run()?;
    Ok(binary("release"))
}
