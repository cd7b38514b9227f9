//! `--engine tlc` and `setup`. The tests that run TLC need the jar that `TLA2TOOLS_JAR` names.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use e2e::{Output, Sandbox, files_under, root};
use serde_json::{Value, json};

use crate::score::spin_reference;

pub(crate) fn has_jar() -> bool {
    let has_jar = std::env::var_os("TLA2TOOLS_JAR").is_some();
    if !has_jar {
        eprintln!("skipped: TLA2TOOLS_JAR is not set");
    }
    has_jar
}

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

#[track_caller]
fn assert_engines_agree(name: &str, spec: &str, config: Option<&str>) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("spin.tla", spec);
    config.inspect(|config| sandbox.write("spin.cfg", config));
    let [builtin, tlc] = ["builtin", "tlc"].map(|engine| {
        sandbox
            .run(&[
                "score", "spin.tla", "--task", "spin", "--json", "--engine", engine,
            ])
            .json()
    });
    assert_eq!(tlc["engine"], "tlc");
    assert_eq!(
        marks(&tlc),
        marks(&builtin),
        "{name}: {:?}",
        ["runtime", "conformance", "invariants"].map(|it| &tlc[it]["reason"])
    );
    tlc
}

#[test]
fn both_engines_give_the_spinlocks_reference_and_mutants_the_same_marks() {
    if !has_jar() {
        return;
    }
    let files = files_under(&root().join("data/systems/spin"));
    let files: BTreeMap<_, _> = files
        .into_iter()
        .map(|(name, text)| (name, String::from_utf8(text).unwrap()))
        .collect();
    let task = phases::Task::load("spin", &files).unwrap();
    let reference = task.reference();
    assert_eq!(
        assert_engines_agree("reference", &reference.spec, reference.config.as_deref())["overall"],
        1.0
    );
    for (name, mutant) in task.mutants().unwrap() {
        assert_eq!(
            assert_engines_agree(name, &mutant.spec, mutant.config.as_deref())["p3"],
            0.75
        );
    }
}

#[test]
fn tlc_follows_hidden_variables_and_silent_steps() {
    if has_jar() {
        Sandbox::new()
            .run(&[
                "system", "verify", "spin", "--only", "hidden", "--engine", "tlc",
            ])
            .exits(0);
    }
}

#[test]
fn both_engines_agree_on_errors_and_on_sentinels() {
    if !has_jar() {
        return;
    }
    let guard = "/\\ pc[t] = \"spinning\"";
    // SANY exits with 0 after a semantic error like this one.
    let undefined = assert_engines_agree(
        "undefined",
        &spin_reference().replace(guard, "/\\ Nope /\\ 1 = = 1\nX == Y"),
        None,
    );
    assert!(undefined["p1"].as_f64().unwrap() < 0.5);
    let semantic = assert_engines_agree(
        "semantic",
        &spin_reference().replace(guard, "/\\ Nope"),
        None,
    );
    assert_eq!(semantic["syntax"]["errors"][0]["location"]["line"], 42);
    assert_eq!(
        assert_engines_agree(
            "error",
            &spin_reference().replace(guard, "/\\ pc[t] = 1"),
            None
        )["p2"],
        0.75
    );

    let hidden = spin_reference()
        .replace("CONSTANT Threads", "CONSTANT Threads, Nil VARIABLE owner")
        .replace("/\\ locked = FALSE", "/\\ locked = FALSE /\\ owner = Nil")
        .replace(
            "Goto(t, label) ==",
            "Goto(t, label) == owner' = (IF label = \"holding\" THEN t ELSE owner) /\\",
        );
    let config = "CONSTANTS Threads = {a, b} Nil = Nil INIT Init NEXT Next";
    assert_eq!(
        assert_engines_agree("sentinel", &hidden, Some(config))["overall"],
        1.0
    );
}

#[test]
fn a_time_out_or_a_module_that_reaches_files_is_a_tool_error() {
    if !has_jar() {
        return;
    }
    let sandbox = Sandbox::new();
    let score = [
        "score",
        "spin.tla",
        "--task",
        "spin",
        "--engine",
        "tlc",
        "--tlc-timeout",
    ];
    sandbox.write("spin.tla", spin_reference());
    assert!(
        sandbox
            .run(&[&score[..], &["0"]].concat())
            .exits(3)
            .stdout
            .contains("--tlc-timeout")
    );
    let writer =
        "---- MODULE Json ----\nJsonSerialize(file, value) == TRUE\n====\nCONSTANT Threads";
    sandbox.write(
        "spin.tla",
        spin_reference().replace("CONSTANT Threads", writer),
    );
    assert!(
        sandbox
            .run(&[&score[..], &["600"]].concat())
            .exits(3)
            .stdout
            .contains("could reach files")
    );
}

/// Serves `body` on loopback, to each of `requests` requests.
fn serve(body: &'static str, requests: usize) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/tla2tools.jar", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().take(requests).map(Result::unwrap) {
            BufReader::new(&stream)
                .lines()
                .find(|line| line.as_ref().unwrap().is_empty());
            write!(
                stream,
                "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{body}",
                body.len()
            )
            .unwrap();
        }
    });
    url
}

#[test]
fn setup_installs_only_a_jar_with_the_right_checksum() {
    let sandbox = Sandbox::new();
    sandbox.write("spin.tla", spin_reference());
    let run = |args: &[&str]| {
        let mut command = sandbox.command(args);
        command
            .env("HOME", sandbox.path("home"))
            .env("NO_PROXY", "*");
        Output::of(
            command
                .env_remove("XDG_CACHE_HOME")
                .env_remove("TLA2TOOLS_JAR"),
        )
    };
    let score = ["score", "spin.tla", "--task", "spin", "--engine", "tlc"];
    let url = serve("a jar", 2);
    run(&["setup", "--url", &url])
        .exits(2)
        .says(&["nothing was installed"]);
    run(&score).exits(2).says(&["sysmobench setup"]);

    let setup = [
        "setup",
        "--url",
        &url,
        "--sha256",
        "fc8bd814a3051a9717431182d5af2a2d654481aac82a028c05c73afa4ca38823",
    ];
    let installed = run(&setup).exits(0).stdout;
    assert_eq!(std::fs::read_to_string(installed.trim()).unwrap(), "a jar");
    assert_eq!(run(&setup).exits(0).stderr, "");
    assert!(!run(&score).stderr.contains("sysmobench setup"));
}
