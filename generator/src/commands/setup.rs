//! `setup`: downloads the official TLC, for `--engine tlc`.

use anyhow::Result;

use crate::store::jar;
use crate::terminal::exit::{self, Exit};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to get tla2tools.jar, such as a mirror or another release
    #[arg(long, default_value = jar::RELEASE)]
    url: String,
    /// The checksum that it must have
    #[arg(long, value_name = "HEX", default_value = jar::RELEASE_SHA256)]
    sha256: String,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let jar = jar::install(&args.url, &args.sha256)?;
    exit::print(&format!("{}\n", jar.display()))?;
    Ok(Exit::Done)
}
