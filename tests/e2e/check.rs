//! `check`: its verdicts and exit statuses, what it prints, and how it meets bad input.

use e2e::Sandbox;
use serde_json::json;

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
    sandbox.write(
        "Jobs.cfg",
        format!("CONSTANT Workers = {{a, b}}\nSPECIFICATION Spec\n{checks}\n"),
    );
    sandbox
}

#[test]
fn a_sound_model_is_counted() {
    let sandbox = jobs("");
    let json = sandbox
        .run(&["check", "Jobs.tla", "--workers", "2", "--json"])
        .exits(0)
        .json();
    assert_eq!(
        (&json["verdict"], &json["distinct_states"]),
        (&json!("ok"), &json!(9))
    );
    let text = sandbox.run(&["check", "Jobs.tla"]).exits(0).stdout;
    assert!(
        text.contains("9 distinct") && text.contains("fingerprint collision"),
        "{text}"
    );
}

#[test]
fn a_counterexample_shows_only_changes_and_exports_as_itf() {
    let sandbox = jobs("INVARIANT NoneDone");
    let text = sandbox
        .run(&["check", "Jobs.tla", "--itf", "trace.json"])
        .exits(1)
        .stdout;
    let steps = "2. Start\n   status[a] = \"busy\"\n3. Finish\n   done gains a\n";
    assert!(
        text.contains(steps) && text.contains("Jobs.tla:11:1"),
        "{text}"
    );
    let trace = sandbox.json("trace.json");
    assert_eq!(trace["vars"], json!(["status", "done"]));
    assert_eq!(trace["states"][2]["done"], json!({"#set": ["a"]}));
}

#[test]
fn a_lasso_says_how_it_goes_on() {
    let text = jobs("PROPERTY AllDone")
        .run(&["check", "Jobs.tla"])
        .exits(1)
        .stdout;
    assert!(text.contains("stays in this state for ever"), "{text}");
}

#[test]
fn a_partial_search_is_bounded() {
    for limit in [["--max-states", "3"], ["--simulate", "3"]] {
        let output = jobs("").run(&["check", "Jobs.tla", "--json", limit[0], limit[1]]);
        assert_eq!(output.exits(0).json()["verdict"], "bounded");
    }
}

#[test]
fn an_unsupported_construct_is_no_verdict_on_the_spec() {
    let json = jobs("INVARIANT Timely")
        .run(&["check", "Jobs.tla", "--json"])
        .exits(3)
        .json();
    let diagnostic = json["diagnostics"][0].to_string();
    assert_eq!(json["verdict"], "tool_error");
    assert!(
        diagnostic.contains("JavaTime") && diagnostic.contains("--engine tlc"),
        "{diagnostic}"
    );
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
        let text = jobs(line).run(&["check", "Jobs.tla"]).exits(1).stdout;
        assert!(
            text.contains("Jobs.cfg:3:") && text.contains(cause),
            "{text}"
        );
    }
}

#[test]
fn modules_are_found_in_a_library() {
    let sandbox = Sandbox::new();
    sandbox.write("Main.tla", "---- MODULE Main ----\nEXTENDS Base\n====\n");
    sandbox.write("lib/Base.tla", "---- MODULE Base ----\nOne == 1\n====\n");
    let rejected = sandbox
        .run(&["check", "Main.tla", "--syntax", "--json"])
        .exits(1)
        .json();
    assert_eq!(
        (&rejected["verdict"], &rejected["diagnostics"][0]["line"]),
        (&json!("rejected"), &json!(2))
    );
    sandbox
        .run(&["check", "Main.tla", "--syntax", "--library", "lib"])
        .exits(0);
}

#[test]
fn a_missing_file_is_bad_input() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&["check", "Jobs.tla"])
        .exits(2)
        .says(&["Jobs.tla"]);
    sandbox.write("Jobs.tla", JOBS);
    sandbox
        .run(&["check", "Jobs.tla"])
        .exits(2)
        .says(&["Jobs.cfg", "--syntax"]);
}

#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn tlc_gives_the_same_verdicts_in_its_own_words() {
    let with_tlc = |sandbox: &Sandbox, status| {
        let flags = [
            "check",
            "Main.tla",
            "--config",
            "Jobs.cfg",
            "--library",
            "lib",
            "--json",
        ];
        let builtin = sandbox.run(&flags).exits(status).json();
        let tlc = sandbox
            .run(&[&flags[..], &["--engine", "tlc"]].concat())
            .exits(status)
            .json();
        assert_eq!(
            (&tlc["engine"], &tlc["verdict"]),
            (&json!("tlc"), &builtin["verdict"])
        );
        tlc
    };
    let extending_jobs = |checks, body| {
        let sandbox = jobs(checks);
        sandbox.write(
            "lib/Middle.tla",
            "---- MODULE Middle ----\nEXTENDS Jobs\n====\n",
        );
        sandbox.write(
            "Main.tla",
            format!("---- MODULE Main ----\nEXTENDS Middle\n{body}\n====\n"),
        );
        sandbox
    };
    assert_eq!(with_tlc(&extending_jobs("", ""), 0)["distinct_states"], 9);
    let violated = with_tlc(&extending_jobs("INVARIANT NoneDone", ""), 1);
    assert_eq!(violated["tlc_trace"].as_array().unwrap().len(), 3);
    let rejected = with_tlc(&extending_jobs("", "Bad == Unknown"), 1);
    assert_eq!(rejected["diagnostics"][0]["line"], 3);
    let bounded = jobs("").run(&["check", "Jobs.tla", "--engine", "tlc", "--max-states", "3"]);
    bounded.exits(2).says(&["--max-states", "built-in"]);
}
