//! Times a process from its start to its end, and reads its peak memory from the kernel.

use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

/// What one process took, and what it said.
pub(crate) struct Cost {
    pub(crate) seconds: f64,
    pub(crate) megabytes: f64,
    pub(crate) succeeded: bool,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Cost {
    pub(crate) fn of(command: &mut Command) -> Self {
        let files = [(); 2].map(|()| tempfile::tempfile().unwrap());
        command.stdin(Stdio::null());
        command.stdout(files[0].try_clone().unwrap());
        command.stderr(files[1].try_clone().unwrap());
        let start = Instant::now();
        let child = command.spawn();
        let child = child.unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let usage = child.wait4().unwrap();
        let seconds = start.elapsed().as_secs_f64();
        let [stdout, stderr] = files.map(|mut file| {
            let mut bytes = Vec::new();
            file.rewind().unwrap();
            file.read_to_end(&mut bytes).unwrap();
            String::from_utf8_lossy(&bytes).into_owned()
        });
        Self {
            seconds,
            megabytes: usage.rusage.maxrss as f64 / 1e6,
            succeeded: usage.status.success(),
            stdout,
            stderr,
        }
    }

    /// The run of median length out of five, for a process that is short enough to be noisy.
    pub(crate) fn median(mut run: impl FnMut() -> Self) -> Self {
        let mut runs = [(); 5].map(|()| run());
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let [_, _, middle, ..] = runs;
        middle
    }

    #[track_caller]
    pub(crate) fn must_succeed(self) -> Self {
        assert!(self.succeeded, "{}\n{}", self.stdout, self.stderr);
        self
    }
}

pub(crate) fn heading(title: &str, columns: &[&str]) {
    println!("\n## {title}\n\n| {} |", columns.join(" | "));
    println!("|{}", "---|".repeat(columns.len()));
}
