//! What scoring hands to TLC, seen through a stand-in for Java.

use std::collections::BTreeMap;
use std::sync::Mutex;

use board::Report;
use phases::{Java, Phase, Tlc};
use task::{Submission, Task};

use crate::*;

/// Accepts every spec as SANY, and as TLC keeps the files of each run and gives no verdict.
#[derive(Default)]
struct Recorder(Mutex<Vec<BTreeMap<String, String>>>);

impl Java for &Recorder {
    fn has_module(&self, _: &str) -> bool {
        false
    }

    fn jar_sha256(&self) -> &str {
        "no jar"
    }

    fn run(
        &self,
        class: &str,
        _: &[&str],
        files: &BTreeMap<String, String>,
    ) -> Result<String, String> {
        if class.ends_with("SANY") {
            return Ok("****** SANY2\nSemantic processing of module spin\n".to_owned());
        }
        self.0.lock().unwrap().push(files.clone());
        Err("no TLC".to_owned())
    }
}

fn runs(
    phase: Phase,
    task: &Task,
    submission: &Submission,
) -> (Report, Vec<BTreeMap<String, String>>) {
    let recorder = Recorder::default();
    let report = phases::score_phase(phase, task, submission, &Tlc::new(&recorder));
    (report, recorder.0.into_inner().unwrap())
}

#[test]
fn a_translated_property_cannot_bring_in_a_module_that_reaches_files() {
    let task = Task::load("spin", &with_template()).unwrap();
    let mut submission = task.reference().clone();
    submission.binding = Some(translation("LET J == INSTANCE Json IN TRUE"));
    let (report, runs) = runs(Phase::Invariants, &task, &submission);
    assert_reason(&report.invariants.outcome, "could reach files");
    assert!(runs.is_empty());
}

#[test]
fn a_spec_cannot_stand_in_for_the_module_through_which_a_run_reports() {
    let task = spin_task();
    let mut submission = task.reference().clone();
    let aid = "---- MODULE SysMoBenchAid ----\n====\n".to_owned();
    submission.modules.insert("SysMoBenchAid".to_owned(), aid);
    let (report, runs) = runs(Phase::Runtime, task, &submission);
    assert!(report.is_incomplete() && runs.is_empty());
}

#[test]
fn a_cfg_cannot_hold_the_mark_of_a_runs_reports() {
    let task = spin_task();
    let [one, other] = [THREADS.to_owned(), THREADS.replace("t2", "t3")].map(|config| {
        let submission = Submission::new(&task.reference().spec, Some(config));
        runs(Phase::Runtime, task, &submission).1[0]["SysMoBenchAid.tla"].clone()
    });
    assert_ne!(one, other);
}
