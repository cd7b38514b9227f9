//! The official TLC's jar, which `setup` downloads into the user's cache folder.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::sources::sha256;
use super::{files, net};
use crate::terminal::exit::fault;

pub(crate) const RELEASE: &str =
    "https://github.com/tlaplus/tlaplus/releases/download/v1.7.4/tla2tools.jar";
pub(crate) const RELEASE_SHA256: &str =
    "936a262061c914694dfd669a543be24573c45d5aa0ff20a8b96b23d01e050e88";
const MAX_JAR_BYTES: u64 = 64 << 20;
const TIMEOUT: Duration = Duration::from_secs(600);

/// Where `setup` puts the jar.
pub(crate) fn installed() -> Result<PathBuf> {
    let folder = dirs::cache_dir().context("there is no cache folder for this user; set HOME")?;
    Ok(folder.join("sysmobench").join("tla2tools.jar"))
}

/// Downloads the jar, unless the one with the SHA-256 `wanted` is there already.
pub(crate) fn install(url: &str, wanted: &str) -> Result<PathBuf> {
    let jar = installed()?;
    let is_wanted = |bytes: &[u8]| sha256(bytes).eq_ignore_ascii_case(wanted);
    if !fs::read(&jar).is_ok_and(|bytes| is_wanted(&bytes)) {
        eprintln!("Downloading {url}");
        let bytes = download(url).map_err(fault).with_context(|| {
            format!("cannot download {url}; get the jar another way and pass it as --tla-tools")
        })?;
        let found = sha256(&bytes);
        ensure!(
            is_wanted(&bytes),
            "{url} has the SHA-256 {found}, not {wanted}; nothing was installed"
        );
        files::write_atomically(&jar, bytes)?;
    }
    Ok(jar)
}

fn download(url: &str) -> Result<Vec<u8>> {
    let mut response = net::client(&url.parse()?)?
        .timeout_global(Some(TIMEOUT))
        .build()
        .new_agent()
        .get(url)
        .call()?;
    let body = response.body_mut().with_config();
    Ok(body.limit(MAX_JAR_BYTES).read_to_vec()?)
}
