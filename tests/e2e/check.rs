//! `check`: its verdicts and exit statuses, what it prints, and how it meets bad input.

use e2e::{Sandbox, assert_fields, assert_has};
use serde_json::json;

use crate::common::write_module;

const JOBS: &str = r#"---- MODULE Jobs ----
EXTENDS Integers, TLC
CONSTANT Workers
VARIABLES status, done
vars == <<status, done>>
Init == status = [w \in Workers |-> "idle"] /\ done = {}
Start(w) == status[w] = "idle" /\ status' = [status EXCEPT ![w] = "busy"] /\ UNCHANGED done
Finish(w) == status[w] = "busy" /\ done' = done \cup {w} /\ UNCHANGED status
Next == \E w \in Workers : Start(w) \/ Finish(w)
Spec == Init /\ [][Next]_vars
NoneDone == done = {}
AllDone == <>(done = Workers)
Timely == JavaTime > 0 \/ done = {}
====
"#;

fn jobs(checks: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("Jobs.tla", JOBS);
    let config = format!("CONSTANT Workers = {{a, b}}\nSPECIFICATION Spec\n{checks}\n");
    sandbox.write("Jobs.cfg", config);
    sandbox
}

#[test]
fn a_sound_model_is_counted() {
    let sandbox = jobs("");
    let output = sandbox.run("check Jobs.tla --workers 2 --json").exits(0);
    assert_fields(
        &output.json(),
        json!({"verdict": "ok", "distinct_states": 9}),
    );
    let output = sandbox.run("check Jobs.tla").exits(0);
    output.prints(&["9 distinct", "fingerprint collision"]);
}

#[test]
fn a_counterexample_shows_only_changes_and_exports_as_itf() {
    let sandbox = jobs("INVARIANT NoneDone");
    let output = sandbox.run("check Jobs.tla --itf trace.json").exits(1);
    let steps = "2. Start\n   status[a] = \"busy\"\n3. Finish\n   done gains a\n";
    output.prints(&[steps, "Jobs.tla:11:1"]);
    let trace = sandbox.json("trace.json");
    assert_eq!(trace["vars"], json!(["status", "done"]));
    assert_eq!(trace["states"][2]["done"], json!({"#set": ["a"]}));
}

#[test]
fn a_lasso_says_how_it_goes_on() {
    let output = jobs("PROPERTY AllDone").run("check Jobs.tla").exits(1);
    output.prints(&["stays in this state for ever"]);
}

#[test]
fn a_partial_search_is_bounded() {
    for limit in ["--max-states 3", "--simulate 3"] {
        let output = jobs("").run(&format!("check Jobs.tla --json {limit}"));
        assert_eq!(output.exits(0).json()["verdict"], "bounded");
    }
}

#[test]
fn an_unsupported_construct_is_no_verdict_on_the_spec() {
    let output = jobs("INVARIANT Timely").run("check Jobs.tla --json");
    let json = output.exits(3).json();
    let diagnostic = json["diagnostics"][0].to_string();
    assert_eq!(json["verdict"], "tool_error");
    assert_has(&diagnostic, &["JavaTime", "--engine tlc"]);
}

#[test]
fn a_faulty_configuration_is_shown_with_its_line_and_a_way_round() {
    for (line, cause) in [
        ("INVARIANT NonDone", "did you mean `NoneDone`"),
        ("INVARIANT AllDone", "temporal formula"),
        ("INVARIANT Start", "takes arguments"),
        ("NEXT Next", "together with"),
        ("CONSTANT NoneDone = <<1, 2>>", "<-"),
        ("CONSTANT NoneDone = 1..3", "<-"),
    ] {
        let output = jobs(line).run("check Jobs.tla").exits(1);
        output.prints(&["Jobs.cfg:3:", cause]);
    }
}

#[test]
fn modules_are_found_in_a_library() {
    let sandbox = Sandbox::new();
    sandbox.write("Main.tla", "---- MODULE Main ----\nEXTENDS Base\n====\n");
    sandbox.write("lib/Base.tla", "---- MODULE Base ----\nOne == 1\n====\n");
    let check = |flags: &str| sandbox.run(&format!("check Main.tla --syntax {flags}"));
    let rejected = check("--json").exits(1).json();
    assert_eq!(rejected["verdict"], "rejected");
    assert_eq!(rejected["diagnostics"][0]["line"], 2);
    check("--library lib").exits(0);
}

#[test]
fn a_module_is_found_only_under_its_own_spelling() {
    let sandbox = Sandbox::new();
    write_module(&sandbox, "bags", "EXTENDS Bags");
    sandbox.run("check bags.tla --syntax").exits(0);
}

#[test]
fn a_missing_file_is_bad_input() {
    let sandbox = Sandbox::new();
    sandbox.run("check Jobs.tla").exits(2).says(&["Jobs.tla"]);
    sandbox.write("Jobs.tla", JOBS);
    sandbox
        .run("check Jobs.tla")
        .exits(2)
        .says(&["Jobs.cfg", "--syntax"]);
}

#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn tlc_gives_the_same_verdicts_in_its_own_words() {
    let with_tlc = |checks, body, status| {
        let sandbox = jobs(checks);
        write_module(&sandbox, "lib/Middle", "EXTENDS Jobs");
        write_module(&sandbox, "Main", &format!("EXTENDS Middle\n{body}"));
        let [builtin, tlc] = ["builtin", "tlc"].map(|engine| {
            let line =
                format!("check Main.tla --config Jobs.cfg --library lib --json --engine {engine}");
            sandbox.run(&line).exits(status).json()
        });
        assert_eq!(tlc["engine"], "tlc");
        assert_eq!(tlc["verdict"], builtin["verdict"]);
        tlc
    };
    assert_eq!(with_tlc("", "", 0)["distinct_states"], 9);
    let violated = with_tlc("INVARIANT NoneDone", "", 1);
    assert_eq!(violated["tlc_trace"].as_array().unwrap().len(), 3);
    let rejected = with_tlc("", "Bad == Unknown", 1);
    assert_eq!(rejected["diagnostics"][0]["line"], 3);
    let bounded = jobs("").run("check Jobs.tla --engine tlc --max-states 3");
    bounded.exits(2).says(&["--max-states", "built-in"]);
}
