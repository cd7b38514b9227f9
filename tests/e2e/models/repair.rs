//! `repair`: the rules, a model's edits and their refusal, the repaired tables, and being killed.

use std::collections::BTreeMap;
use std::sync::mpsc;

use e2e::PATIENCE;

use super::*;
use crate::common::BOARD;

/// Stores a spec as the only run of an entry.
fn store(sandbox: &Sandbox, entry: &str, spec: &str) {
    common::store(sandbox, entry, "run_1/spin.tla", spec);
    common::store(sandbox, entry, "run_1/spin.cfg", CONFIG);
}

/// The model `m`, and this spec as the run of the entry `m`.
fn with_run(mock: &Mock, spec: &str) -> Sandbox {
    let sandbox = with_model(mock, PLAIN);
    store(&sandbox, "m", spec);
    sandbox
}

fn manifest(sandbox: &Sandbox) -> Value {
    sandbox.json(&format!("{RUN}/repaired/repair_manifest.json"))
}

fn submissions(sandbox: &Sandbox) -> BTreeMap<String, Vec<u8>> {
    sandbox.files("data/submissions")
}

/// The reference with two slips that the rules can mend.
fn slipshod() -> String {
    let guard = "pc[t] = \"holding\" /\\ Cardinality({t}) != 0";
    spin_edited("pc[t] = \"holding\"", guard).replace("CONSTANT", "EXTENDS Naturals\nCONSTANT")
}

#[test]
fn the_rules_fill_the_repaired_tables_and_leave_the_original() {
    let sandbox = spin_only();
    store(&sandbox, "m", &slipshod());
    store(&sandbox, "sound", &too_loose());
    store(&sandbox, "stuck", &crashing());
    let before = submissions(&sandbox);

    sandbox
        .run("repair --dry-run")
        .exits(0)
        .prints(&["m/spin/run_1: by the rules alone: repaired (minor, edits: 2)"]);
    assert_eq!(submissions(&sandbox), before);

    sandbox.run("repair").exits(1).prints(&[
        "m/spin/run_1: after repair, P3 1.000 and P4 1.000",
        "sound/spin/run_1: needs no repair",
        "stuck/spin/run_1: unrepairable: spin.tla:",
    ]);
    let after = submissions(&sandbox);
    assert!(before.iter().all(|(name, content)| after[name] == *content));
    let again = sandbox.run("repair --phase repair --cells m/spin,sound");
    let said = again.exits(0).prints(&["already repaired"]).stdout;
    assert!(!said.contains("stuck"), "{said}");
    assert_eq!(submissions(&sandbox), after);

    let manifest = manifest(&sandbox);
    assert_eq!(manifest["ops"][1]["rule"], "A1");
    assert_eq!([&manifest["p1_passed"], &manifest["p2_passed"]], [true; 2]);
    // The original does not parse, so nothing is known of what its actions write.
    assert_eq!(manifest["checks"]["F3"], "unverified");
    assert_eq!(manifest["checks"]["F4"], "verified");

    sandbox.run("build --out out").exits(0);
    let read = |name: &str| sandbox.read(&format!("{BOARD}/{name}"));
    let columns = "model p1 p2 p3_source p4_source repair_status edits";
    let table = format!("{BOARD}/detail_repaired.csv");
    let rows = common::table(&sandbox, &table, columns);
    assert_has(&rows[0], &["m 0.", "  repaired repaired minor 2"]);
    assert_eq!(rows[1], "sound 1.0 1.0 original original none 0");
    assert_eq!(rows[2], "stuck 1.0 0.75 original original unrepairable 0");
    assert_eq!(common::table(&sandbox, &table, "p3 p4")[0], "1.0 1.0");
    assert_eq!(read("specs/m/spin/spin.tla"), slipshod());
    for name in ["spin.tla", "spin.cfg", "repair_report.md"] {
        let stored = sandbox.read(&format!("{RUN}/repaired/{name}"));
        assert_eq!(read(&format!("specs_repaired/m/spin/{name}")), stored);
    }
    let report = read("specs_repaired/m/spin/repair_report.md");
    assert_has(&report, &["\n+EXTENDS Naturals, FiniteSets\n"]);
}

#[test]
fn a_rule_mends_each_kind_of_error_at_run_time() {
    let sentinel =
        "Nobody == CHOOSE x : x \\notin Threads\nInit ==\n    /\\ Nobody \\notin Threads";
    let kept = "    /\\ UNCHANGED <<lastCall, preemptDisabled>>\n";
    for (spec, config, rule) in [
        (spin_edited("Init ==", sentinel), Some(CONFIG), "A11"),
        (spin_edited("Init ==", sentinel), None, "A11"),
        (spin_edited(kept, ""), Some(CONFIG), "A15"),
        (spin_edited("Spec ==", "Whole =="), Some(CONFIG), "A8"),
        (perfect(), Some("SPECIFICATION Spec\n"), "A4"),
        (
            perfect(),
            Some("SPECIFICATION Spec\nCONSTANT Threads = 1..2\n"),
            "A9",
        ),
    ] {
        let sandbox = spin_only();
        sandbox.write(&format!("{RUN}/spin.tla"), &spec);
        config.inspect(|config| sandbox.write(&format!("{RUN}/spin.cfg"), config));
        let said = sandbox.run("repair").exits(0).stdout;
        assert!(said.contains("P3 1.000 and P4 1.000"), "{rule}: {said}");
        let manifest = manifest(&sandbox);
        assert_eq!(manifest["ops"][0]["rule"], rule);
        assert_eq!(manifest["checks"]["F3"], "verified");
        if rule == "A11" {
            let report = stored(&sandbox, "repaired/repair_report.md");
            let line = 1 + spec
                .lines()
                .take_while(|it| !it.starts_with("Nobody"))
                .count();
            assert_has(
                &report,
                &[&format!("spin.tla:{line}: "), "unbounded CHOOSE"],
            );
        }
    }
}

#[test]
fn a_run_that_the_engine_cannot_judge_is_not_called_sound() {
    let sandbox = spin_only();
    let timely = common::spin_extending("Naturals, TLC", "JavaTime > 0");
    store(&sandbox, "m", &timely);
    let before = submissions(&sandbox);
    let verdict = "m/spin/run_1: the built-in engine could not judge it: ";
    let output = sandbox.run("repair").exits(3);
    output.prints(&[verdict, "JavaTime"]);
    assert_eq!(submissions(&sandbox), before);
}

#[test]
fn a_model_is_asked_only_for_what_the_rules_leave() {
    let mock = Mock::script([answer(&perfect())]);
    let sandbox = with_run(&mock, &unparsable());
    store(&sandbox, "easy", &slipshod());
    sandbox.run("repair --model m --dry-run").exits(0);
    sandbox.edit("models.yaml", "models:", "default_model: m\nmodels:");
    sandbox.run("repair --rules-only").exits(1);
    sandbox.run("repair").exits(1);
    assert!(mock.requests().is_empty());

    let output = sandbox.run("repair --model m").exits(0);
    assert_no_key(&sandbox, &output);
    assert_eq!(mock.requests().len(), 1);
    assert_has(mock.requests()[0].prompt(), &["`Commence` is not defined"]);
    assert_eq!(stored(&sandbox, "repaired/spin.tla"), perfect());
    let expected = json!({"model": "small", "edit_count": 1});
    assert_fields(&manifest(&sandbox), expected);

    sandbox.run("repair --model m --force-repair").exits(0);
    assert_eq!(mock.requests().len(), 2);
}

#[test]
fn a_forbidden_edit_is_refused_and_the_model_is_told_why() {
    let mock = Mock::script([
        answer(&spin_edited("        \\/ ReleaseLock(t)\n", "")),
        answer(&spin_edited("locked' = FALSE", "UNCHANGED locked")),
        Answer::text("It cannot be done."),
    ]);
    let sandbox = with_run(&mock, &crashing());
    sandbox.run("repair --model m").exits(1);
    let requests = mock.requests();
    assert!(requests[1].prompt().contains("refused: F1"));
    assert!(requests[2].prompt().contains("refused: F3"));
    assert_eq!(manifest(&sandbox)["status"], "unrepairable");
    assert_eq!(stored(&sandbox, "repaired/spin.tla"), crashing());

    sandbox.run("repair --model m").exits(1);
    assert_eq!(mock.requests().len(), 3);
}

#[test]
fn replies_that_are_stored_under_a_question_are_not_paid_for_again() {
    let mock = Mock::script([answer(&perfect())]);
    let sandbox = with_run(&mock, &crashing());
    sandbox.run("repair --model m").exits(0);
    let question = json!({
        "model": "small", "settings": {"provider": "openai", "model_name": "small"},
        "attempt": 1, "prompt": mock.requests()[0].prompt(),
    });
    let usage = json!({"tokens": null, "seconds": 1.0, "cost_usd": null});
    let call = json!({"question": question, "reply": reply(&perfect()), "stop": "complete", "usage": usage});
    let sandbox = with_run(&mock, &crashing());
    let journal = json!({"format": 1, "calls": [call]});
    sandbox.write(&format!("{RUN}/repair_calls.json"), journal.to_string());
    sandbox.run("repair --model m").exits(0);
    assert_eq!(mock.requests().len(), 1);
}

#[test]
fn a_failure_or_a_kill_during_a_call_costs_that_call_only() {
    let (stalled, stall) = mpsc::channel();
    let mock = Mock::new(move |number, _| match number {
        0 => Answer::text("It cannot be done."),
        1 => Answer::new(402, "no credit"),
        2 => {
            stalled.send(()).unwrap();
            Answer::never()
        }
        _ => answer(&perfect()),
    });
    let sandbox = with_run(&mock, &crashing());
    sandbox
        .run("repair --model m")
        .exits(3)
        .says(&["m/spin/run_1", "no credit"]);
    let mut child = sandbox.command("repair --model m").spawn().unwrap();
    stall.recv_timeout(PATIENCE).unwrap();
    kill(&mut child);
    sandbox.run("repair --model m").exits(0);
    assert_eq!(mock.requests().len(), 4);
    assert!(mock.requests()[3].prompt().contains("holds no module"));
}

/// Windows cannot exchange two folders in one step.
#[cfg(unix)]
#[test]
fn killed_at_any_moment_it_leaves_each_repair_whole() {
    use std::{process::Stdio, thread, time::Duration};

    let sandbox = spin_only();
    for entry in ["a", "b", "c", "d"] {
        store(&sandbox, entry, &slipshod());
    }
    let line = "repair --phase repair --force-repair";
    sandbox.run(line).exits(0);
    let whole = submissions(&sandbox);
    let mut life = Duration::from_millis(1);
    loop {
        let mut command = sandbox.command(line);
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        thread::sleep(life);
        let ended = kill(&mut child);
        let mut now = submissions(&sandbox);
        now.retain(|name, _| ended.is_some() || !name.contains("/.repairing/"));
        assert!(now == whole, "{:?}", now.keys());
        if let Some(status) = ended {
            break assert_eq!(status, 0);
        }
        life = life.mul_f32(1.1);
    }
}

#[test]
fn bad_input_is_named_and_costs_its_own_cell() {
    let mock = Mock::script([answer(&perfect())]);
    let sandbox = with_run(&mock, &slipshod());
    sandbox
        .run("repair --cells m/spn")
        .exits(2)
        .says(&["did you mean `m/spin`"]);
    let without_key = Output::of(sandbox.command("repair --model m").env_remove("TEST_KEY"));
    without_key.exits(2).says(&["TEST_KEY", "without --model"]);
    assert!(!sandbox.path(&format!("{RUN}/repaired")).exists());

    common::store(&sandbox, "a", "run_1/other.tla", "");
    sandbox.write("data/submissions/a/spun/run_1/spin.tla", "");
    sandbox
        .run("repair --phase repair")
        .exits(2)
        .says(&["has no spin.tla", "no task `spun`"]);
    assert_eq!(manifest(&sandbox)["status"], "minor");
}
