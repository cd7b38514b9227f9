//! Commands that are killed at random points.

use std::hash::{BuildHasher, RandomState};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use super::jobs::Job;

use e2e::kill;

/// Lets each attempt live up to a third longer than the last, until one gets to its end.
fn kill_until_it_finishes(new_job: fn() -> Job) {
    let (mut job, mut life) = (new_job(), Duration::from_millis(2));
    let mut was_killed = false;
    loop {
        let mut command = job.sandbox.command(job.line);
        let quiet = command.stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = quiet.spawn().unwrap();
        thread::sleep(life);
        let ending = child.try_wait().unwrap();
        kill(&mut child);
        job.assert_whole(&format!("killed after {life:?}"));
        assert!(ending.is_none_or(|status| status.success()), "{ending:?}");
        match ending {
            None => was_killed = true,
            Some(_) if was_killed => break,
            // This thread overslept the whole job, which is then no test of a kill.
            Some(_) => {
                job = new_job();
                continue;
            }
        }
        let chance = RandomState::new().hash_one(life) % 1000;
        life = life.mul_f64(1.1 + chance as f64 / 4000.0);
    }
    job.assert_finished();
}

/// Windows cannot exchange two folders in one step.
#[cfg(unix)]
#[test]
fn a_killed_build_leaves_the_last_site_whole() {
    kill_until_it_finishes(Job::build);
}

#[test]
fn a_killed_import_leaves_every_run_whole_and_files_none_twice() {
    kill_until_it_finishes(Job::import);
}
