//! `repair`: the rules, a model's edits and their refusal, the repaired tables, and being killed.

use std::collections::BTreeMap;
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use e2e::PATIENCE;
use serde_json::json;

use super::*;

/// Stores a spec as the only run of an entry.
fn store(sandbox: &Sandbox, entry: &str, spec: &str) {
    let folder = format!("data/submissions/{entry}/spin/run_1");
    sandbox.write(&format!("{folder}/spin.tla"), spec);
    sandbox.write(&format!("{folder}/spin.cfg"), CONFIG);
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
    files_under(&sandbox.path("data/submissions"))
}

/// The reference with two slips that the rules can mend.
fn slipshod() -> String {
    let guard = "pc[t] = \"holding\" /\\ Cardinality({t}) != 0";
    edited("pc[t] = \"holding\"", guard).replace("CONSTANT", "EXTENDS Naturals\nCONSTANT")
}

#[test]
fn the_rules_fill_the_repaired_tables_and_leave_the_original() {
    let sandbox = spin_only();
    store(&sandbox, "m", &slipshod());
    store(&sandbox, "sound", &too_loose());
    store(&sandbox, "stuck", &crashing());
    let before = submissions(&sandbox);

    run(&sandbox, "repair --dry-run")
        .exits(0)
        .prints(&["m/spin/run_1: by the rules alone: repaired (minor, edits: 2)"]);
    assert_eq!(submissions(&sandbox), before);

    run(&sandbox, "repair").exits(1).prints(&[
        "m/spin/run_1: after repair, P3 1.000 and P4 1.000",
        "sound/spin/run_1: needs no repair",
        "stuck/spin/run_1: unrepairable: spin.tla:",
    ]);
    let after = submissions(&sandbox);
    assert!(before.iter().all(|(name, content)| after[name] == *content));
    let said = run(&sandbox, "repair --phase repair --cells m/spin,sound")
        .exits(0)
        .stdout;
    assert!(
        said.contains("already repaired") && !said.contains("stuck"),
        "{said}"
    );
    assert_eq!(submissions(&sandbox), after);

    let manifest = manifest(&sandbox);
    assert_eq!(manifest["ops"][1]["rule"], "A1");
    assert_eq!([&manifest["p1_passed"], &manifest["p2_passed"]], [true; 2]);
    // The original does not parse, so nothing is known of what its actions write.
    assert_eq!(
        [&manifest["checks"]["F3"], &manifest["checks"]["F4"]],
        ["unverified", "verified"]
    );

    run(&sandbox, "build --out out").exits(0);
    let read = |name: &str| sandbox.read(&format!("out/boards/evaluated/{name}"));
    let table = read("detail_repaired.csv");
    let row = |entry: &str| {
        let line = table.lines().find(|line| line.starts_with(entry)).unwrap();
        Vec::from_iter(line.split(',').skip(3))
    };
    assert!(row("m,")[0].parse::<f64>().unwrap() <= 0.5);
    assert_eq!(
        row("m,")[1..8],
        ["", "1.0", "1.0", "repaired", "repaired", "minor", "2"]
    );
    assert_eq!(row("sound,")[4..8], ["original", "original", "none", "0"]);
    assert_eq!(
        row("stuck,")[4..8],
        ["original", "original", "unrepairable", "0"]
    );
    assert_eq!(read("specs/m/spin/spin.tla"), slipshod());
    for name in ["spin.tla", "spin.cfg", "repair_report.md"] {
        let stored = sandbox.read(&format!("{RUN}/repaired/{name}"));
        assert_eq!(read(&format!("specs_repaired/m/spin/{name}")), stored);
    }
    let report = read("specs_repaired/m/spin/repair_report.md");
    assert!(
        report.contains("\n+EXTENDS Naturals, FiniteSets\n"),
        "{report}"
    );
}

#[test]
fn a_rule_mends_each_kind_of_error_at_run_time() {
    let sentinel =
        "Nobody == CHOOSE x : x \\notin Threads\nInit ==\n    /\\ Nobody \\notin Threads";
    let kept = "    /\\ UNCHANGED <<lastCall, preemptDisabled>>\n";
    for (spec, config, rule) in [
        (edited("Init ==", sentinel), Some(CONFIG), "A11"),
        (edited("Init ==", sentinel), None, "A11"),
        (edited(kept, ""), Some(CONFIG), "A15"),
        (edited("Spec ==", "Whole =="), Some(CONFIG), "A8"),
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
        let said = run(&sandbox, "repair").exits(0).stdout;
        assert!(said.contains("P3 1.000 and P4 1.000"), "{rule}: {said}");
        let manifest = manifest(&sandbox);
        assert_eq!(manifest["ops"][0]["rule"], rule);
        assert_eq!(manifest["checks"]["F3"], "verified");
        if rule == "A11" {
            let report = sandbox.read(&format!("{RUN}/repaired/repair_report.md"));
            let line = 1 + spec
                .lines()
                .position(|it| it.starts_with("Nobody"))
                .unwrap();
            assert!(report.contains(&format!("spin.tla:{line}: ")), "{report}");
            assert!(report.contains("unbounded CHOOSE"), "{report}");
        }
    }
}

#[test]
fn a_run_that_the_engine_cannot_judge_is_not_called_sound() {
    let timely = edited("Init ==", "Init ==\n    /\\ JavaTime > 0");
    let sandbox = spin_only();
    store(
        &sandbox,
        "m",
        &timely.replace("CONSTANT", "EXTENDS Naturals, TLC\nCONSTANT"),
    );
    let before = submissions(&sandbox);
    let said = run(&sandbox, "repair").exits(3).stdout;
    let verdict = "m/spin/run_1: the built-in engine could not judge it: ";
    assert!(
        said.starts_with(verdict) && said.contains("JavaTime"),
        "{said}"
    );
    assert_eq!(submissions(&sandbox), before);
}

#[test]
fn a_model_is_asked_only_for_what_the_rules_leave() {
    let mock = Mock::script([answer(&perfect())]);
    let sandbox = with_run(&mock, &unparsable());
    store(&sandbox, "easy", &slipshod());
    run(&sandbox, "repair --model m --dry-run").exits(0);
    sandbox.write(
        "models.yaml",
        sandbox.read("models.yaml") + "default_model: m\n",
    );
    run(&sandbox, "repair --rules-only").exits(1);
    run(&sandbox, "repair").exits(1);
    assert!(mock.requests().is_empty());

    let output = run(&sandbox, "repair --model m").exits(0);
    assert_no_key(&sandbox, &output);
    assert_eq!(mock.requests().len(), 1);
    assert!(
        mock.requests()[0]
            .prompt()
            .contains("`Commence` is not defined")
    );
    assert_eq!(sandbox.read(&format!("{RUN}/repaired/spin.tla")), perfect());
    let manifest = manifest(&sandbox);
    assert_eq!(
        [&manifest["model"], &manifest["edit_count"]],
        [&json!("small"), &json!(1)]
    );

    run(&sandbox, "repair --model m --force-repair").exits(0);
    assert_eq!(mock.requests().len(), 2);
}

#[test]
fn a_forbidden_edit_is_refused_and_the_model_is_told_why() {
    let mock = Mock::script([
        answer(&edited("        \\/ ReleaseLock(t)\n", "")),
        answer(&edited("locked' = FALSE", "UNCHANGED locked")),
        Answer::text("It cannot be done."),
    ]);
    let sandbox = with_run(&mock, &crashing());
    run(&sandbox, "repair --model m").exits(1);
    let requests = mock.requests();
    assert!(requests[1].prompt().contains("refused: F1"));
    assert!(requests[2].prompt().contains("refused: F3"));
    assert_eq!(manifest(&sandbox)["status"], "unrepairable");
    assert_eq!(
        sandbox.read(&format!("{RUN}/repaired/spin.tla")),
        crashing()
    );

    run(&sandbox, "repair --model m").exits(1);
    assert_eq!(mock.requests().len(), 3);
}

#[test]
fn replies_that_are_stored_under_a_question_are_not_paid_for_again() {
    let mock = Mock::script([answer(&perfect())]);
    let sandbox = with_run(&mock, &crashing());
    run(&sandbox, "repair --model m").exits(0);
    let question = json!({
        "model": "small", "settings": {"provider": "openai", "model_name": "small"},
        "attempt": 1, "prompt": mock.requests()[0].prompt(),
    });
    let usage = json!({"tokens": null, "seconds": 1.0, "cost_usd": null});
    let call = json!({"question": question, "reply": reply(&perfect()), "stop": "complete", "usage": usage});
    let sandbox = with_run(&mock, &crashing());
    let journal = json!({"format": 1, "calls": [call]});
    sandbox.write(&format!("{RUN}/repair_calls.json"), journal.to_string());
    run(&sandbox, "repair --model m").exits(0);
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
    run(&sandbox, "repair --model m")
        .exits(3)
        .says(&["m/spin/run_1", "no credit"]);
    let mut child = command(&sandbox, "repair --model m").spawn().unwrap();
    stall.recv_timeout(PATIENCE).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    run(&sandbox, "repair --model m").exits(0);
    assert_eq!(mock.requests().len(), 4);
    assert!(mock.requests()[3].prompt().contains("holds no module"));
}

#[test]
fn killed_at_any_moment_it_leaves_each_repair_whole() {
    let sandbox = spin_only();
    for entry in ["a", "b", "c", "d"] {
        store(&sandbox, entry, &slipshod());
    }
    let line = "repair --phase repair --force-repair";
    run(&sandbox, line).exits(0);
    let whole = submissions(&sandbox);
    let mut life = Duration::from_millis(1);
    loop {
        let mut command = command(&sandbox, line);
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        thread::sleep(life);
        child.kill().unwrap();
        let ended = child.wait().unwrap().code();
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
    run(&sandbox, "repair --cells m/spn")
        .exits(2)
        .says(&["did you mean `m/spin`"]);
    let without_key = Output::of(&mut sandbox.command(&["repair", "--model", "m"]));
    without_key.exits(2).says(&["TEST_KEY", "without --model"]);
    assert!(!sandbox.path(&format!("{RUN}/repaired")).exists());

    sandbox.write("data/submissions/a/spin/run_1/other.tla", "");
    sandbox.write("data/submissions/a/spun/run_1/spin.tla", "");
    run(&sandbox, "repair --phase repair")
        .exits(2)
        .says(&["has no spin.tla", "no task `spun`"]);
    assert_eq!(manifest(&sandbox)["status"], "minor");
}
