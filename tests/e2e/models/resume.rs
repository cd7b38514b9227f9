//! A sweep that is killed, or that meets another, loses nothing and pays for no reply twice.

use std::collections::BTreeSet;
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use e2e::{PATIENCE, Request};

use super::*;

/// Three runs, of two calls each under [`numbered`].
const SWEEP: &str = "batch --all --model m --method no_source --entry m --runs 3";

fn start(sandbox: &Sandbox, key: &str) -> Child {
    let mut command = sandbox.command(SWEEP);
    command.env("TEST_KEY", key);
    let quiet = command.stdout(Stdio::null()).stderr(Stdio::null());
    quiet.spawn().unwrap()
}

/// A reply that bears its number. The first of a run does not parse.
fn numbered(number: usize, request: &Request) -> Answer {
    let is_first = !request.prompt().contains("previous attempt");
    let spec = if is_first { unparsable() } else { too_loose() };
    Answer::text(&format!("{number}\n{}", reply(&spec)))
}

/// The numbers of the stored replies. Every stored file must be whole.
fn stored_replies(sandbox: &Sandbox) -> BTreeSet<usize> {
    let mut numbers = BTreeSet::new();
    for (name, content) in sandbox.files("data") {
        if name.ends_with(".json") {
            let json: Value = serde_json::from_slice(&content).unwrap();
            let calls = json["calls"].as_array().into_iter().flatten();
            let firsts = calls.map(|it| it["reply"].as_str().unwrap().lines().next().unwrap());
            numbers.extend(firsts.map(|line| line.parse::<usize>().unwrap()));
        }
    }
    numbers
}

fn assert_finished(sandbox: &Sandbox) {
    let cell = sandbox.path("data/submissions/m/spin");
    for number in 1..=3 {
        let spec = fs::read_to_string(cell.join(format!("run_{number}/spin.tla")));
        assert_eq!(spec.unwrap(), too_loose());
    }
    assert!(!cell.join("run_4").exists());
    assert_eq!(standing(sandbox, "m")["rank"], 1);
}

#[test]
fn killed_during_each_call_it_asks_again_for_that_one_only() {
    let (stalled, stall) = mpsc::channel();
    let mock = Mock::new(move |number, request| {
        if number % 2 == 1 {
            return numbered(number, request);
        }
        stalled.send(()).unwrap();
        Answer::never()
    });
    let sandbox = with_model(&mock, PLAIN);
    for _ in 0..6 {
        let mut child = start(&sandbox, KEY);
        stall.recv_timeout(PATIENCE).unwrap();
        kill(&mut child);
    }
    sandbox.run(SWEEP).exits(0);
    assert_eq!(
        stored_replies(&sandbox),
        BTreeSet::from([1, 3, 5, 7, 9, 11])
    );
    assert_eq!(mock.requests().len(), 12);
    assert_finished(&sandbox);
}

#[test]
fn killed_at_any_moment_it_keeps_what_it_had() {
    let mock = Mock::new(numbered);
    let sandbox = with_model(&mock, PLAIN);
    let (mut kept, mut life) = (BTreeSet::new(), Duration::from_millis(1));
    loop {
        // A request can arrive after its sender's end, so each life is told by its key.
        let key = format!("{KEY}-{}", life.as_nanos());
        let mut child = start(&sandbox, &key);
        thread::sleep(life);
        let ended = kill(&mut child);
        let now = stored_replies(&sandbox);
        assert!(now.is_superset(&kept));
        let mut asked = mock.requests();
        asked.retain(|it| it.headers.get("authorization") == Some(&format!("Bearer {key}")));
        // Only the reply that was on its way can be lost.
        let gained = now.len() - kept.len();
        assert!((gained..=gained + 1).contains(&asked.len()));
        (kept, life) = (now, life.mul_f32(1.15));
        if let Some(status) = ended {
            assert_eq!(status, 0);
            break;
        }
    }
    assert_eq!(kept.len(), 6);
    assert_finished(&sandbox);
}

#[test]
fn a_failure_between_two_calls_keeps_the_first_reply() {
    let mock = Mock::new(|number, request| match number {
        1 => Answer::new(402, "no credit"),
        _ => numbered(number, request),
    });
    let sandbox = with_model(&mock, PLAIN);
    sandbox.run(SWEEP).exits(3);
    sandbox.run(SWEEP).exits(0);
    assert_eq!(stored_replies(&sandbox), BTreeSet::from([0, 2, 3, 4, 5, 6]));
    assert_finished(&sandbox);
}

#[test]
fn two_sweeps_on_one_folder_share_the_work() {
    let mock = Mock::new(numbered);
    let sandbox = with_model(&mock, PLAIN);
    for mut child in [start(&sandbox, KEY), start(&sandbox, KEY)] {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(mock.requests().len(), 6);
    assert_finished(&sandbox);
}
