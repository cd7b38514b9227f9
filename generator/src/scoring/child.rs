//! Waits for another program under a time limit.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use wait_timeout::ChildExt;

/// How it ended, or none if it met the limit and was killed.
pub(crate) fn wait_or_kill(mut child: Child, limit: Duration) -> io::Result<Option<ExitStatus>> {
    let status = child.wait_timeout(limit)?;
    if status.is_none() {
        if cfg!(windows) {
            // There a program is often a launcher, such as `claude.cmd`, whose child does the work.
            let id = child.id().to_string();
            Command::new("taskkill")
                .args(["/T", "/F", "/PID", &id])
                .output()
                .ok();
        }
        child.kill()?;
        child.wait()?;
    }
    Ok(status)
}
