//! Commands that run out of space, on a small tmpfs that only they can see.

use e2e::{Answer, Mock, Output, Sandbox};

use super::jobs::{Job, variant};
use super::through_script;
use crate::common::{spin_only, write_model};

/// A shell that may mount, in namespaces of its own.
const SHELL: [&str; 4] = ["unshare", "--map-root-user", "--mount", "sh"];

/// Runs a command in a copy of the working folder that has `FREE` KB left, and copies it back.
const ON_SMALL_DISK: &str = r#"
    set -e
    home=$PWD
    mount -t tmpfs -o size=64m tmpfs "$DISK"
    cp -a . "$DISK/work"
    cd "$DISK/work"
    fallocate -l "$(($(df -k --output=avail . | tail -n 1) - FREE))KiB" ../filler
    "$@" && status=0 || status=$?
    find "$home" -mindepth 1 -delete
    cp -a . "$home"
    exit "$status"
"#;

/// Gives each attempt more room than the last, until one gets to its end.
fn squeeze_until_it_finishes(job: impl FnOnce() -> Job) {
    let disk = Sandbox::new();
    let (job, mut free) = (job(), 0);
    loop {
        let mut command = through_script(&SHELL, ON_SMALL_DISK, &job.sandbox.command(job.line));
        command.env("DISK", disk.path(""));
        let output = Output::of(command.env("FREE", free.to_string()));
        job.assert_whole(&format!("with {free} KB free"));
        if output.status == Some(0) {
            break;
        }
        output.exits(3).says(&["No space left on device"]);
        free = if free < 32 { free + 4 } else { free * 2 };
    }
    assert!(free > 0, "the disk was never full");
    job.assert_finished();
}

#[test]
#[ignore = "needs SYSMOBENCH_MAY_MOUNT"]
fn a_build_leaves_the_last_site_whole() {
    squeeze_until_it_finishes(Job::build);
}

#[test]
#[ignore = "needs SYSMOBENCH_MAY_MOUNT"]
fn an_import_leaves_every_run_whole() {
    squeeze_until_it_finishes(Job::import);
}

#[test]
#[ignore = "needs SYSMOBENCH_MAY_MOUNT"]
fn a_batch_leaves_no_run_that_passes_for_finished() {
    // It falls short, so that the sweep goes on, and it fills several blocks.
    let spec = variant(1).replace("    /\\ pc[t] = \"holding\"\n", "");
    let reply = format!("{}\n```tla\n{spec}```\n", "Well. ".repeat(1500));
    let mock = Mock::new(move |_, _| Answer::text(&reply));
    squeeze_until_it_finishes(|| {
        let sandbox = spin_only();
        let model = format!("provider: openai, model_name: m, url: '{}'", mock.url());
        write_model(&sandbox, &model);
        Job::new(sandbox, "batch --all --model m --method no_source --runs 3")
    });
}

#[test]
#[ignore = "needs SYSMOBENCH_MAY_MOUNT"]
fn a_repair_is_stored_whole_or_not_at_all() {
    squeeze_until_it_finishes(|| {
        let sandbox = spin_only();
        for n in 1..=3 {
            let spec = variant(n).replacen("pc[t] = \"holding\"", "~(pc[t] != \"holding\")", 1);
            sandbox.write(&format!("data/submissions/m/spin/run_{n}/spin.tla"), spec);
        }
        Job::new(sandbox, "repair --rules-only")
    });
}
