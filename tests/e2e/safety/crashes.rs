//! Commands that are killed at random points.

use std::hash::{BuildHasher, RandomState};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use super::jobs::Job;

/// Lets each attempt live up to a third longer than the last, until one gets to its end.
fn kill_until_it_finishes(job: &Job) {
    let mut life = Duration::from_millis(2);
    for kills in 0.. {
        let mut command = job.sandbox.command(&job.args);
        let quiet = command.stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = quiet.spawn().unwrap();
        thread::sleep(life);
        let ending = child.try_wait().unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        job.assert_whole(&format!("killed after {life:?}"));
        if let Some(status) = ending {
            assert!(status.success() && kills > 0, "{status}, {kills} kills");
            break;
        }
        let chance = RandomState::new().hash_one(kills) % 1000;
        life = life.mul_f64(1.1 + chance as f64 / 4000.0);
    }
    job.assert_finished();
}

#[test]
fn a_killed_build_leaves_the_last_site_whole() {
    kill_until_it_finishes(&Job::build());
}

#[test]
fn a_killed_import_leaves_every_run_whole_and_files_none_twice() {
    kill_until_it_finishes(&Job::import());
}
