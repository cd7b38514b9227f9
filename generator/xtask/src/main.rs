//! `cargo xtask`: the jobs that take more than one Cargo command. They need only Rust, and set up
//! the other tools under `.tools/` in the checkout.

mod forks;
mod harness;
mod jobs;
mod needs;
mod package;
mod product;
mod record;
mod shell;
mod tools;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

/// Builds, tests, records and packages sysmobench.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Job {
    /// Build the command, score the data folder and serve the site
    Serve {
        /// Passed on to `sysmobench serve`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Run every test that this machine can, and list the others
    Test {
        /// Passed on to `cargo test`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Check the formatting, and run Clippy for both targets and each harness's linters
    Lint,
    /// Record the traces of a system or a fork from its real code
    Record(record::Args),
    /// Draw a private fork of a system from a seed, record it and prove it
    Fork(forks::Args),
    /// Measure a release build against TLC and tla-mc
    #[command(disable_help_flag = true)]
    Bench {
        /// Passed on to the benchmark; see `cargo xtask bench --help`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Measure the site in a browser
    BenchSite {
        /// `download`, `slider`, or a system to score in the playground; the default is all
        #[arg(value_name = "PART")]
        parts: Vec<String>,
    },
    /// Build the WebAssembly app into target/bundle
    Bundle,
    /// Make a release archive, whose binary holds the data and the app
    Package(package::Args),
    /// Set up Trunk, and print the PATH under which `trunk serve` runs
    Tools,
    /// Builds the app and the site for Trunk to serve
    #[command(hide = true)]
    TrunkHook,
}

impl Job {
    fn run(self) -> Result<()> {
        match self {
            Self::Serve { args } => jobs::serve(&args),
            Self::Test { args } => jobs::test(&args),
            Self::Lint => jobs::lint(),
            Self::Record(args) => record::run(&shell::root(), args),
            Self::Fork(args) => forks::draw(args),
            Self::Bench { args } => jobs::bench(&args),
            Self::BenchSite { parts } => jobs::bench_site(&parts),
            Self::Bundle => jobs::bundle().map(|folder| println!("{}", folder.display())),
            Self::Package(args) => package::run(args),
            Self::Tools => tools::for_trunk().map(|tools| println!("{}", tools.path().display())),
            Self::TrunkHook => jobs::trunk_hook(),
        }
    }
}

fn main() -> ExitCode {
    match Job::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
