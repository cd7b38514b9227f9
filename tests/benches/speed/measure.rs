//! Times a process from its start to its end, and reads its peak memory from the kernel.

use std::io::{Read, Seek};

use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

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
        Self::watched(command, |_| ())
    }

    /// [`Self::of`], but the process and its children are ended if they take longer.
    pub(crate) fn within(seconds: f64, command: &mut Command) -> Self {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        Self::watched(command, |child| {
            let (alive, ended) = mpsc::channel::<()>();
            let id = child.id();
            thread::spawn(move || {
                let waited = ended.recv_timeout(Duration::from_secs_f64(seconds));
                if waited == Err(RecvTimeoutError::Timeout) {
                    end_with_children(id);
                }
            });
            alive
        })
    }

    /// What `watch` returns is dropped when the process has ended.
    fn watched<T>(command: &mut Command, watch: impl FnOnce(&Child) -> T) -> Self {
        let files = [(); 2].map(|()| tempfile::tempfile().unwrap());
        command.stdin(Stdio::null());
        command.stdout(files[0].try_clone().unwrap());
        command.stderr(files[1].try_clone().unwrap());
        let start = Instant::now();
        let child = command.spawn();
        let child = child.unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let _watch = watch(&child);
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

/// The process leads a group of its own.
#[cfg(unix)]
fn end_with_children(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    kill_process_group(Pid::from_raw(id.cast_signed()).unwrap(), Signal::KILL).ok();
}

#[cfg(windows)]
fn end_with_children(id: u32) {
    let mut kill = Command::new("taskkill");
    kill.args(["/T", "/F", "/PID", &id.to_string()])
        .output()
        .ok();
}

pub(crate) fn heading(title: &str, columns: &[&str]) {
    println!("\n## {title}\n\n| {} |", columns.join(" | "));
    println!("|{}", "---|".repeat(columns.len()));
}
