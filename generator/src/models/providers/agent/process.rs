//! Runs an agent's program under a time limit, so that nothing it starts outlives it or this process.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::scoring::child::wait_or_kill;

/// The most of either output that is read.
const MAX_OUTPUT_BYTES: u64 = 64 << 20;

pub(super) struct Finished {
    /// There is none if the time limit stopped it.
    pub(super) status: Option<ExitStatus>,
    pub(super) stdout: String,
    pub(super) stderr: String,
}

/// All three streams are files, so neither side can block the other.
pub(super) fn run(mut command: Command, input: &Path, limit: Duration) -> Result<Finished> {
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(File::open(input)?);
    command.stdout(stdout.try_clone()?);
    command.stderr(stderr.try_clone()?);
    let watcher = watch(&mut command)?;
    let status = command.spawn().and_then(|child| wait_or_kill(child, limit));
    if let Some(mut watcher) = watcher {
        // Waiting closes its input first.
        watcher.wait()?;
    }
    Ok(Finished {
        status: status
            .with_context(|| format!("cannot run {}", command.get_program().display()))?,
        stdout: contents(stdout)?,
        stderr: contents(stderr)?,
    })
}

/// Puts the command in a new process group, whose leader ends the group when its input closes. That
/// also happens if this process is killed, so an agent never goes on spending unattended.
#[cfg(unix)]
fn watch(command: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let watcher = Command::new("/bin/sh")
        .args(["-c", "read _; kill -s KILL 0"])
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    command.process_group(watcher.id().cast_signed());
    Ok(Some(watcher))
}

#[cfg(not(unix))]
fn watch(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}

fn contents(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
