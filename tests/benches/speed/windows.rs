//! P3: against one TLC run for each window, and with ten times the windows.

use std::path::PathBuf;

use e2e::{Sandbox, files_under, root};
use serde_json::Value as Json;
use tla_check::{Symbols, Value};

use crate::measure::{Cost, heading};
use crate::peers::Tlc;

const SYSTEM: &str = "etcd";
const MODULE: &str = "etcdraft";
/// TLC takes about as long over any window, so this many, evenly spread, stand for all.
const SAMPLE: usize = 40;

pub(crate) fn against_tlc(tlc: &Tlc) {
    let traces = traces();
    let steps: Vec<Vec<_>> = traces.iter().map(|trace| steps(trace).collect()).collect();
    let windows: Vec<_> = steps
        .iter()
        .flat_map(|steps| steps.windows(2).map(|pair| (steps[0], pair)))
        .collect();
    let sampled = windows.iter().step_by(windows.len() / SAMPLE).take(SAMPLE);
    let each = sampled
        .map(|(header, pair)| decide(tlc, header, pair[0], pair[1]).seconds)
        .sum::<f64>()
        / SAMPLE as f64;
    let ours = conformance(&traces);
    assert!(ours.stdout.contains("score 1.000"), "{}", ours.stdout);
    let (ours, count) = (ours.seconds, windows.len());
    heading(
        "P3",
        &[
            "Windows",
            "Ours, all with the audit, s",
            "TLC, one window, s",
            "Times TLC",
        ],
    );
    println!(
        "| {count} | {ours:.3} | {each:.2} | {:.0} |",
        each * count as f64 / ours
    );
}

pub(crate) fn growth() {
    let all = traces();
    let count = |traces: &[Vec<Json>]| traces.iter().map(|it| steps(it).count() - 1).sum::<usize>();
    let mut left = count(&all) / 10;
    let tenth = all.iter().map_while(|trace| {
        let taken = left.min(trace.len() - 1);
        left -= taken;
        (taken > 0).then(|| trace[..=taken].to_vec())
    });
    let tenth: Vec<_> = tenth.collect();
    let [few, many] = [&tenth, &all].map(|traces| conformance(traces).seconds);
    heading("Ten times the windows", &["Windows", "Seconds", "Ratio"]);
    println!(
        "| {}, {} | {few:.3}, {many:.3} | {:.1} |",
        count(&tenth),
        count(&all),
        many / few
    );
}

fn task() -> PathBuf {
    root().join("data/systems").join(SYSTEM)
}

/// Each trace, as its lines.
fn traces() -> Vec<Vec<Json>> {
    let lines = |bytes: Vec<u8>| {
        let lines = serde_json::Deserializer::from_slice(&bytes).into_iter();
        lines.map(Result::unwrap).collect()
    };
    files_under(&task().join("traces"))
        .into_values()
        .map(lines)
        .collect()
}

/// The lines that have a state: all but the calls that the real code refused.
fn steps(trace: &[Json]) -> impl Iterator<Item = &Json> {
    trace.iter().filter(|line| line.get("state").is_some())
}

/// P3 of the reference on these traces.
fn conformance(traces: &[Vec<Json>]) -> Cost {
    let sandbox = Sandbox::new();
    for (at, trace) in traces.iter().enumerate() {
        let lines = trace.iter().map(|line| format!("{line}\n"));
        sandbox.write(&format!("traces/{at}.ndjson"), lines.collect::<String>());
    }
    let spec = task().join(format!("reference/{MODULE}.tla"));
    let line = format!(
        "--metric transition_validation --traces-folder traces --task {SYSTEM} --spec-file"
    );
    Cost::median(|| Cost::of(sandbox.command(&line).arg(&spec)).must_succeed())
}

/// Has TLC find the recorded post-state among the action's successors.
fn decide(tlc: &Tlc, header: &Json, before: &Json, step: &Json) -> Cost {
    let pairs = |object: &Json, sign: &str, separator: &str| {
        let pairs = object.as_object().unwrap().iter();
        let pairs = pairs.map(|(name, value)| format!("{name} {sign} {}", tla(value)));
        pairs.collect::<Vec<_>>().join(separator)
    };
    let args = step["args"].as_object().unwrap().values().map(tla);
    let module = format!(
        "---- MODULE Window ----\nEXTENDS {MODULE}\nVARIABLE taken\n\
         Before == taken = FALSE /\\ {}\n\
         Step == ~taken /\\ taken' = TRUE /\\ {}({})\n\
         NotReached == ~(taken /\\ {})\n====\n",
        pairs(&before["state"], "=", " /\\ "),
        step["action"].as_str().unwrap(),
        args.collect::<Vec<_>>().join(", "),
        pairs(&step["state"], "=", " /\\ "),
    );
    let constants = pairs(&header["constants"], "=", " ");
    let sandbox = Sandbox::new();
    sandbox.copy(&task().join("reference"), ".");
    sandbox.write("Window.tla", module);
    sandbox.write(
        "Window.cfg",
        format!("CONSTANTS {constants} INIT Before NEXT Step INVARIANT NotReached"),
    );
    let cost = tlc.check(&sandbox.path("Window.tla"));
    assert!(
        cost.stdout.contains("NotReached is violated"),
        "{}",
        cost.stdout
    );
    cost
}

fn tla(itf: &Json) -> String {
    Value::from_itf(itf, &Symbols::default())
        .unwrap()
        .to_string()
}
