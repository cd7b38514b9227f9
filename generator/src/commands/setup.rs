//! `setup`: downloads the official TLC, for `--engine tlc`.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::flags;
use crate::store::files;
use crate::store::net;
use crate::store::sources::sha256;
use crate::terminal::exit::{self, Exit, fault};

const RELEASE: &str = "https://github.com/tlaplus/tlaplus/releases/download/v1.7.4/tla2tools.jar";
const RELEASE_SHA256: &str = "936a262061c914694dfd669a543be24573c45d5aa0ff20a8b96b23d01e050e88";
const MAX_JAR_BYTES: u64 = 64 << 20;
const TIMEOUT: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to get tla2tools.jar, such as a mirror or another release
    #[arg(long, default_value = RELEASE)]
    url: String,
    /// The checksum that it must have
    #[arg(long, value_name = "HEX", default_value = RELEASE_SHA256)]
    sha256: String,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let jar = flags::installed_jar()?;
    let is_wanted = |bytes: &[u8]| sha256(bytes).eq_ignore_ascii_case(&args.sha256);
    if !fs::read(&jar).is_ok_and(|bytes| is_wanted(&bytes)) {
        eprintln!("Downloading {}", args.url);
        let bytes = download(&args.url).map_err(fault).with_context(|| {
            format!(
                "cannot download {}; get the jar another way and pass it as --tla-tools",
                args.url
            )
        })?;
        let (found, wanted) = (sha256(&bytes), &args.sha256);
        ensure!(
            is_wanted(&bytes),
            "{} has the SHA-256 {found}, not {wanted}; nothing was installed",
            args.url
        );
        files::write_atomically(&jar, bytes)?;
    }
    exit::print(&format!("{}\n", jar.display()))?;
    Ok(Exit::Done)
}

fn download(url: &str) -> Result<Vec<u8>, ureq::Error> {
    let mut response = net::client()
        .timeout_global(Some(TIMEOUT))
        .build()
        .new_agent()
        .get(url)
        .call()?;
    response
        .body_mut()
        .with_config()
        .limit(MAX_JAR_BYTES)
        .read_to_vec()
}
