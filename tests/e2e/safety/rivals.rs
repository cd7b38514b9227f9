//! Several commands on one data folder at once.

use std::collections::BTreeSet;
use std::thread;

use e2e::{Output, Sandbox};

use super::jobs::{Job, variant};
use crate::common::{spin_only, standing};

fn at_once(sandbox: &Sandbox, lines: &[String]) -> Vec<Output> {
    thread::scope(|scope| {
        let started = Vec::from_iter(lines.iter().map(|line| scope.spawn(|| sandbox.run(line))));
        started.into_iter().map(|it| it.join().unwrap()).collect()
    })
}

#[test]
fn the_same_command_three_times_over_does_the_job_once() {
    for job in [Job::build(), Job::import()] {
        for output in at_once(&job.sandbox, &vec![job.line.to_owned(); 3]) {
            output.exits(0);
        }
        job.assert_finished();
    }
}

#[test]
fn submissions_imports_and_builds_lose_nothing_of_each_others() {
    let (sandbox, mut lines) = (spin_only(), vec!["build".to_owned()]);
    for n in 1..=4 {
        sandbox.write(&format!("{n}.tla"), variant(n));
        let cell = format!("archive{n}/docs/leaderboard/specs/m/spin");
        sandbox.write(&format!("{cell}/spin.tla"), variant(4 + n));
        let table = format!("model,system,p1,p2,p3,p4\nm{n},spin,1,1,1,1\n");
        sandbox.write(&format!("{n}.csv"), table);
        lines.push(format!("submit {n}.tla --task spin --entry m"));
        lines.push(format!("import {n}.csv archive{n}"));
    }
    // Into an entry of this method, both commands file their runs.
    let about = "format: 1\nmethod: imported\n";
    sandbox.write("data/submissions/m/entry.yaml", about);
    for output in at_once(&sandbox, &lines) {
        output.exits(0);
    }
    let stored = |n| sandbox.read(&format!("data/submissions/m/spin/run_{n}/spin.tla"));
    assert_eq!(
        BTreeSet::from_iter((1..=8).map(stored)),
        BTreeSet::from_iter((1..=8).map(variant))
    );
    let figures = sandbox.json("data/published/figures.json");
    assert_eq!(figures["entries"].as_object().unwrap().len(), 4);
    sandbox.run("build").exits(0);
    assert_eq!(standing(&sandbox, "m")["rank"], 1);
}

#[test]
fn of_the_models_that_claim_a_new_entry_only_one_gets_it() {
    let sandbox = spin_only();
    sandbox.write("spin.tla", variant(1));
    let claim = |task| format!("submit spin.tla --entry m --task {task} --model for-{task}");
    let outputs = at_once(&sandbox, &["spin", "mutex", "rwmutex", "dqueue"].map(claim));
    let mut statuses = Vec::from_iter(outputs.iter().map(|it| it.status.unwrap()));
    statuses.sort();
    assert_eq!(statuses, [0, 2, 2, 2], "{outputs:?}");
}
