//! `--engine tlc` and `setup`. The tests that run TLC need the jar that `TLA2TOOLS_JAR` names.

use e2e::{Output, Sandbox, files_under, root};
use serde_json::{Value, json};
use task::{Submission, Task};

use crate::common::{spin_edited, spin_reference, write_module};

/// Every mark of a report, without its evidence.
fn marks(report: &Value) -> Value {
    let verdicts = |phase: &str, list: &str| {
        let items = report[phase][list].as_array().unwrap().iter();
        items
            .map(|it| json!([it["name"], it["verdict"], it["windows_passed"]]))
            .collect::<Vec<_>>()
    };
    let scores = ["p1", "p2", "p3", "p4"].map(|phase| &report[phase]);
    json!([
        scores,
        verdicts("runtime", "actions"),
        verdicts("conformance", "actions"),
        verdicts("invariants", "properties")
    ])
}

/// Asserts that both engines give a spec the same marks, and returns TLC's report.
#[track_caller]
fn agreed(task: &str, submission: &Submission) -> Value {
    let sandbox = Sandbox::new();
    for (name, text) in submission.named_files("spec") {
        sandbox.write(&name, text);
    }
    let [builtin, tlc] = ["builtin", "tlc"].map(|engine| {
        let line = format!("score spec.tla --task {task} --json --engine {engine}");
        sandbox.run(&line).json()
    });
    assert_eq!(tlc["engine"], "tlc");
    let reasons = ["runtime", "conformance", "invariants"].map(|it| &tlc[it]["reason"]);
    let spec = &submission.spec;
    assert_eq!(marks(&tlc), marks(&builtin), "{reasons:?}\n{spec}");
    tlc
}

fn load(id: &str) -> Task {
    let files = files_under(&root().join("data/systems").join(id)).into_iter();
    let texts = files.map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap()));
    Task::load(id, &texts.collect()).unwrap()
}

/// TLC takes half a minute for one spec, so by default this takes one mutant that loses an action
/// and one that breaks a property. `SYSMOBENCH_COMPARE` names systems, with commas between them,
/// whose reference and mutants are all compared.
#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn both_engines_give_the_mutants_of_a_system_with_messages_the_same_marks() {
    let systems = std::env::var("SYSMOBENCH_COMPARE").ok();
    for id in systems.as_deref().unwrap_or("dqueue").split(',') {
        let task = load(id);
        let mut mutants = task.mutants().unwrap();
        if systems.is_none() {
            mutants.retain(|(name, _)| ["one-slot-mailbox", "stream-skips"].contains(name));
            assert_eq!(mutants.len(), 2);
        } else {
            agreed(id, task.reference());
        }
        for (name, mutant) in mutants {
            let report = agreed(id, &mutant);
            assert!(report["overall"].as_f64().unwrap() < 1.0, "{name}");
        }
    }
}

#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn both_engines_give_the_spinlocks_reference_and_mutants_the_same_marks() {
    let task = load("spin");
    assert_eq!(agreed("spin", task.reference())["overall"], 1.0);
    for (name, mutant) in task.mutants().unwrap() {
        assert_eq!(agreed("spin", &mutant)["p3"], 0.75, "{name}");
    }
}

#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn tlc_follows_hidden_variables_and_silent_steps() {
    Sandbox::new()
        .run("system verify spin --only hidden --engine tlc")
        .exits(0);
}

#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn a_call_that_is_enabled_after_a_silent_step_is_treated_fairly() {
    let guard = "/\\ pc[t] = \"holding\"";
    let spec = spin_edited("CONSTANT Threads", "CONSTANT Threads VARIABLE ready")
        .replace("/\\ locked = FALSE", "/\\ locked = FALSE /\\ ready = FALSE")
        .replace("Goto(t, label) ==", "Goto(t, label) == ready' = FALSE /\\")
        .replace(guard, &format!("{guard} /\\ ready"))
        .replace(
            "\nNext ==",
            "\nPrepare == CONDITION /\\ ~ready /\\ ready' = TRUE /\\ UNCHANGED vars\nNext ==",
        )
        .replace("\\/ ReleaseLock(t)", "\\/ ReleaseLock(t) \\/ Prepare");
    let p4 = |condition| {
        let submission = Submission::new(spec.replace("CONDITION", condition), None);
        agreed("spin", &submission)["p4"].clone()
    };
    assert_eq!(p4("TRUE"), 1.0);
    assert_eq!(p4("(\\A t \\in Threads : pc[t] # \"spinning\")"), 0.625);
}

/// With `ENABLED` in its fairness, TLC would meet the time limit here.
#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn tlc_decides_the_liveness_of_a_spec_of_nested_helpers() {
    let sandbox = Sandbox::new();
    sandbox.write("spec.tla", &load("etcd").reference().spec);
    let line = "--task etcd --spec-file spec.tla --metric invariant_verification --engine tlc";
    sandbox.run(line).exits(0).prints(&["1.000"]);
}

#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn an_error_that_only_a_walk_meets_costs_its_own_action_alone() {
    let (sandbox, task) = (Sandbox::new(), load("curp"));
    let mut mutants = task.mutants().unwrap().into_iter();
    let (_, mutant) = mutants.find(|it| it.0 == "anyone-replicates").unwrap();
    for (name, text) in mutant.named_files("spec") {
        sandbox.write(&name, text);
    }
    let files = "--spec-file spec.tla --config-file spec.cfg";
    let line = format!("--task curp {files} --metric runtime_check --engine tlc");
    let output = sandbox.run(&line).prints(&["fail  Replicate"]);
    assert_eq!(output.stdout.matches("  fail  ").count(), 1);
}

#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn both_engines_agree_on_errors_and_on_sentinels() {
    let with_guard = |guard| {
        let spec = spin_edited("pc[t] = \"spinning\"", guard);
        agreed("spin", &Submission::new(spec, None))
    };
    let unparsable = with_guard("Nope /\\ 1 = = 1\nX == Y");
    assert!(unparsable["p1"].as_f64().unwrap() < 0.5);
    // SANY exits with 0 after a semantic error like this one.
    let undefined = with_guard("Nope");
    assert_eq!(undefined["syntax"]["errors"][0]["location"]["line"], 42);
    assert_eq!(with_guard("pc[t] = 1")["p2"], 0.75);

    let hidden = spin_reference()
        .replace("CONSTANT Threads", "CONSTANT Threads, Nil VARIABLE owner")
        .replace("/\\ locked = FALSE", "/\\ locked = FALSE /\\ owner = Nil")
        .replace(
            "Goto(t, label) ==",
            "Goto(t, label) == owner' = (IF label = \"holding\" THEN t ELSE owner) /\\",
        );
    let config = "CONSTANTS Threads = {a, b} Nil = Nil INIT Init NEXT Next";
    let hidden = Submission::new(hidden, Some(config.to_owned()));
    assert_eq!(agreed("spin", &hidden)["overall"], 1.0);
}

#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn a_time_out_or_a_module_that_reaches_files_is_a_tool_error() {
    let sandbox = Sandbox::new();
    let score = |spec: String, seconds| {
        sandbox.write("spin.tla", spec);
        let line = format!("score spin.tla --task spin --engine tlc --tlc-timeout {seconds}");
        sandbox.run(&line).exits(3)
    };
    score(spin_reference(), 0).prints(&["--tlc-timeout"]);
    let writer = "---- MODULE Json ----\nJsonSerialize(file, value) == TRUE\n====\nCONSTANT";
    score(spin_edited("CONSTANT", writer), 600).prints(&["could reach files"]);
}

/// Checks a module `Main` that starts with `heading`, and whose `Init` evaluates `condition`.
fn check_main(sandbox: &Sandbox, heading: &str, condition: &str, engine: &str) -> Output {
    let body = format!("{heading}\nVARIABLE x\nInit == x = 0 /\\ {condition}\nNext == x' = x");
    write_module(sandbox, "Main", &body);
    sandbox.write("Main.cfg", "INIT Init NEXT Next");
    sandbox.run(&format!("check Main.tla --library lib --engine {engine}"))
}

#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn check_gives_no_verdict_on_a_spec_that_could_reach_files() {
    let sandbox = Sandbox::new();
    let made = json!(sandbox.path("made"));
    // Not every jar has these two modules. Where one does, their names alone bring in its code.
    write_module(&sandbox, "lib/Json", "JsonSerialize(file, value) == TRUE");
    write_module(&sandbox, "lib/IOUtils", "IOExec(command) == TRUE");
    write_module(&sandbox, "Beside", "EXTENDS Json");
    write_module(&sandbox, "lib/Far", "INSTANCE IOUtils");
    let write = format!("JsonSerialize({made}, <<1>>)");
    let touch = format!("Shell!IOExec(<<\"touch\", {made}>>) = TRUE");
    for (heading, attempt, module) in [
        ("EXTENDS Json", &write, "`Json`"),
        ("EXTENDS Beside", &write, "`Json`"),
        ("Shell == INSTANCE Far", &touch, "`IOUtils`"),
    ] {
        check_main(&sandbox, heading, attempt, "builtin").exits(3);
        let refused = check_main(&sandbox, heading, attempt, "tlc").exits(3);
        refused.prints(&[&format!("{module}, which could reach files")]);
        assert!(!sandbox.path("made").exists(), "{heading}");
    }
    check_main(&sandbox, "\\* Unlike Beside and Far", "TRUE", "tlc").exits(0);
}

#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn both_engines_blame_an_assumption_that_cannot_be_evaluated() {
    let sandbox = Sandbox::new();
    write_module(&sandbox, "Main", "ASSUME CHOOSE v \\in {} : TRUE");
    sandbox.write("Main.cfg", "");
    for engine in ["builtin", "tlc"] {
        let output = sandbox.run(&format!("check Main.tla --json --engine {engine}"));
        assert_eq!(output.json()["verdict"], "assumption", "{engine}");
    }
}

#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn check_gives_tlc_no_java_override() {
    let sandbox = Sandbox::new();
    write_module(&sandbox, "lib/Far", "Yes == TRUE");
    // TLC stops if it tries to load one of these.
    sandbox.write("Main.class", "no class");
    sandbox.write("lib/Far.class", "no class");
    check_main(&sandbox, "EXTENDS Far", "Yes", "tlc").exits(0);
}

#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn check_lets_tlc_load_no_module_of_its_jar_beyond_the_library() {
    let sandbox = Sandbox::new();
    write_module(&sandbox, "lib/Far", "");
    let refused = check_main(&sandbox, "T == INSTANCE Toolbox", "TRUE", "tlc").exits(3);
    refused.prints(&["`Toolbox`"]);
}

/// A current jar passes each of these. An older one may lack what it needs, but must not blame it.
#[test]
#[ignore = "needs TLA2TOOLS_JAR"]
fn what_a_jar_lacks_is_supplied_or_is_a_tool_error() {
    let sandbox = Sandbox::new();
    write_module(&sandbox, "lib/Far", "");
    check_main(&sandbox, "EXTENDS TLCExt, TLAPS", "AssertEq(1, 1)", "tlc").exits(0);
    let passes_or_names_the_jar = |output: Output| {
        if !output.stdout.contains("No fault found") {
            assert!(output.exits(3).stdout.contains("this jar"));
        }
    };
    let newer = "TLCGetOrDefault(1, TRUE)";
    passes_or_names_the_jar(check_main(&sandbox, "EXTENDS TLCExt", newer, "tlc"));
    passes_or_names_the_jar(check_main(&sandbox, "", "1 ∈ {1}", "tlc"));
    check_main(&sandbox, "Yes == TRUE", "TRUE", "builtin").exits(0);
    for section in ["CHECK_DEADLOCK FALSE", "INVARIANT Init POSTCONDITION Yes"] {
        sandbox.write("Main.cfg", format!("INIT Init NEXT Next {section}"));
        passes_or_names_the_jar(sandbox.run("check Main.tla --engine tlc"));
    }
    check_main(&sandbox, "", "1 ∈ Nowhere", "tlc").exits(1);
}

#[test]
fn a_fault_of_a_module_with_a_java_override_is_no_verdict() {
    let sandbox = Sandbox::new();
    write_module(&sandbox, "lib/Far", "Stub == CHOOSE v : TRUE");
    check_main(&sandbox, "EXTENDS Far", "Stub", "builtin").exits(1);
    sandbox.write("lib/Far.class", "no class");
    let output = check_main(&sandbox, "EXTENDS Far", "Stub", "builtin").exits(3);
    output.prints(&["Far.class may override"]);
    for (definition, status) in [("Even(n) == FALSE", 3), ("Even(n) == n \\in {0, 2}", 1)] {
        write_module(&sandbox, "lib/Far", definition);
        check_main(&sandbox, "EXTENDS Far ASSUME Even(1)", "TRUE", "builtin").exits(status);
    }
}

/// On Windows no variable moves the cache folder, and this would replace the developer's own jar.
#[cfg(unix)]
#[test]
fn setup_installs_only_a_jar_with_the_right_checksum() {
    let sandbox = Sandbox::new();
    sandbox.write("spin.tla", spin_reference());
    let run = |line: &str| {
        let mut command = sandbox.command(line);
        command.env("HOME", sandbox.path("home"));
        command.env_remove("XDG_CACHE_HOME");
        Output::of(command.env_remove("TLA2TOOLS_JAR"))
    };
    let score = "score spin.tla --task spin --engine tlc";
    let server = e2e::Mock::script([e2e::Answer::new(200, "a jar")]);
    let setup = format!("setup --url {}/tla2tools.jar", server.url());
    run(&setup).exits(2).says(&["nothing was installed"]);
    run(score).exits(2).says(&["sysmobench setup"]);

    let hash = "fc8bd814a3051a9717431182d5af2a2d654481aac82a028c05c73afa4ca38823";
    let setup = format!("{setup} --sha256 {hash}");
    let installed = run(&setup).exits(0).stdout;
    assert_eq!(std::fs::read_to_string(installed.trim()).unwrap(), "a jar");
    assert_eq!(run(&setup).exits(0).stderr, "");
    assert!(!run(score).stderr.contains("sysmobench setup"));
}
