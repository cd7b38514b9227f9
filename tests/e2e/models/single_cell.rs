//! The original benchmark's command line: one metric of one spec.

use super::*;

/// The folder that the command says it wrote to.
fn folder(output: &Output) -> String {
    let text = format!("{}{}", output.stdout, output.stderr);
    let rest = text.split_once("Results: ").unwrap().1;
    rest.lines().next().unwrap().replace('\\', "/")
}

/// Measures a given spec. Returns `result.json` and its folder.
fn measure(sandbox: &Sandbox, spec: &str, flags: &str) -> (Value, String) {
    sandbox.write("mine.tla", spec);
    let line = format!("--task spin --method direct_call --model any --spec-file mine.tla {flags}");
    let folder = folder(&sandbox.run(&line).exits(0));
    (sandbox.json(&format!("{folder}/result.json")), folder)
}

#[test]
fn each_metric_passes_the_reference_and_fails_its_own_kind_of_fault() {
    let broken = spin_edited("locked' = FALSE", "locked' = (FALSE");
    let stuck = spin_edited("Init ==", "Init == pc = 1 /\\ pc = 2\nOld ==");
    let unsafe_lock = spin_edited("IF locked THEN onFailure ELSE \"holding\"", "\"holding\"");
    let sandbox = Sandbox::new();
    for (metric, full, faulty, scores) in [
        ("compilation_check", Some(1.0), unparsable(), 0.0..=0.0),
        ("action_decomposition", Some(1.0), broken, 0.9..=0.95),
        ("runtime_check", Some(1.0), crashing(), 0.0..=0.0),
        ("coverage", None, stuck, 0.0..=0.0),
        ("runtime_coverage", Some(1.0), crashing(), 0.75..=0.75),
        ("transition_validation", Some(1.0), too_loose(), 0.75..=0.75),
        ("invariant_verification", Some(1.0), unsafe_lock, 0.0..=0.9),
    ] {
        let flag = format!("--metric {metric}");
        let (result, folder) = measure(&sandbox, &perfect(), &flag);
        assert_eq!(result["success"], true, "{metric}");
        assert_eq!(result["score"].as_f64(), full, "{metric}");
        let time = folder.strip_prefix(&format!("output/{metric}/spin/direct_call_any/"));
        assert!(time.is_some_and(|it| it.len() == 14 && it.parse::<u64>().is_ok()));
        assert_eq!(sandbox.read(&format!("{folder}/spin.tla")), perfect());
        let metadata = sandbox.json(&format!("{folder}/metadata.json"));
        assert_eq!(metadata["model"], "any");

        let (result, _) = measure(&sandbox, &faulty, &flag);
        assert_eq!(result["success"], false, "{metric}");
        let score = result["score"].as_f64();
        let is_right = score.map_or(full.is_none(), |it| full.is_some() && scores.contains(&it));
        assert!(is_right, "{metric}: {score:?}");
    }
    assert!(!sandbox.path("data").exists());
}

#[test]
fn transition_validation_writes_the_original_reports() {
    let sandbox = Sandbox::new();
    let strict = spin_edited("pc[t] = \"spinning\"", "pc[t] = \"spinning\" /\\ ~locked");
    let (_, folder) = measure(&sandbox, &strict, "--phase 3 --tlc-timeout 60 --yes");
    let results = sandbox.json(&format!("{folder}/tv_results.json"));
    assert_eq!(results["ReleaseLock"]["stats"]["pass_rate"], 1.0);
    let count = |key: &str| results["Spin"]["stats"][key].as_u64().unwrap();
    let (passed, total) = (count("passed"), count("total"));
    assert!(passed > 0 && passed + count("failed") == total && passed < total);
    let report = sandbox.read(&format!("{folder}/final_report.md"));
    assert!(report.contains("| Action | TV rate | Audited | Verdict | Final |"));
    assert!(report.contains(&format!("({passed}/{total})")));

    let (result, folder) = measure(&sandbox, &unparsable(), "--phase 3");
    assert_eq!(result["verdict"], "not_run");
    let report = sandbox.read(&format!("{folder}/final_report.md"));
    assert!(report.contains("Cannot evaluate"));
}

#[test]
fn the_older_phases_name_metrics() {
    let sandbox = Sandbox::new();
    for (flags, metric) in [
        ("--language TLA+", "compilation_check"),
        ("--phase 1", "compilation_check"),
        ("--phase 2", "invariant_verification"),
        ("--phase 3", "transition_validation"),
    ] {
        assert_eq!(measure(&sandbox, &perfect(), flags).0["metric"], metric);
    }
}

#[test]
fn the_named_configuration_is_the_one_that_runs_and_is_kept() {
    let sandbox = Sandbox::new();
    let alone = "SPECIFICATION Spec\nCONSTANT Threads = {a}\n";
    sandbox.write("alone.cfg", alone);
    let flags = "--metric runtime_coverage --config-file alone.cfg";
    // One thread never has to spin.
    assert_eq!(measure(&sandbox, &perfect(), flags).0["score"], 0.75);

    let mock = Mock::script([answer(&perfect())]);
    configure(&sandbox, &mock, PLAIN);
    let line = format!("--task spin --method no_source --model m {flags}");
    let folder = folder(&sandbox.run(&line).exits(0));
    let result = sandbox.json(&format!("{folder}/result.json"));
    assert_eq!(result["score"], 0.75);
    assert_eq!(sandbox.read(&format!("{folder}/spin.cfg")), alone);
}

#[test]
fn a_generated_spec_is_stored_with_its_replies_and_a_failure_is_no_score() {
    let mock = Mock::script([
        answer(&unparsable()),
        answer(&perfect()),
        Answer::new(403, "no"),
    ]);
    let sandbox = with_model(&mock, PLAIN);
    add_system(&sandbox, "spin");
    let line = "--task spin --method direct_call --model m --source-dir source \
        --source-file ostd/src/sync/spin.rs";
    let output = sandbox.run(line).exits(0);
    assert!(output.stdout.starts_with("compilation_check: PASS"));
    assert_eq!(mock.requests()[0].prompt().matches(SOURCE).count(), 1);
    let journal = sandbox.json(&format!("{}/calls.json", folder(&output)));
    assert_eq!(journal["calls"][0]["reply"], reply(&unparsable()));

    let failed = folder(&sandbox.run(line).exits(3).says(&["403"]));
    let result = sandbox.json(&format!("{failed}/result.json"));
    assert_fields(&result, json!({"verdict": "not_run", "score": null}));
    assert!(!sandbox.path("data/submissions").exists());
}

#[test]
fn other_traces_can_be_scored() {
    let sandbox = Sandbox::new();
    sandbox.copy(&root().join("data/systems/spin/examples"), "mine");
    sandbox.write("mine/._seed-1.ndjson", "\0\u{5}\u{16}\u{7}");
    let windows = |flags: &str| {
        let (_, folder) = measure(&sandbox, &perfect(), flags);
        let results = sandbox.json(&format!("{folder}/tv_results.json"));
        let actions = results.as_object().unwrap().values();
        actions
            .map(|it| it["stats"]["passed"].as_u64().unwrap())
            .sum::<u64>()
    };
    let steps = sandbox.files("mine").into_values().flatten();
    let lines = steps.filter(|byte| *byte == b'\n').count() as u64;
    assert!((1..lines).contains(&windows("--phase 3 --traces-folder mine")));
    assert!(windows("--phase 3") > lines);
}

#[test]
fn the_lists_and_the_errors_name_the_choices() {
    let sandbox = Sandbox::new();
    // An entry that cannot be used stands in nobody's way.
    let models = "# As in the original benchmark\nmodels:\n  my_claude:\n    provider: \"anthropic\"\n    \
        model_name: \"c\"\n    api_key_env: \"UNSET\"\n  odd:\n    provider: \"other\"\ndefault_model: \"odd\"";
    sandbox.write("config/models.yaml", models);
    let metrics = "compilation_check action_decomposition runtime_check coverage \
        runtime_coverage transition_validation invariant_verification";
    for (kind, names) in [
        ("task", "dqueue etcd spin zookeeper"),
        ("method", "direct_call agent_based trace_based no_source"),
        ("model", "my_claude odd claude-code codex"),
        ("metric", metrics),
    ] {
        let names = Vec::from_iter(names.split(' '));
        let list = sandbox.run(&format!("--list-{kind}s")).exits(0).stdout;
        let firsts = Vec::from_iter(list.lines().filter_map(|it| it.split(' ').next()));
        assert!(names.iter().all(|name| firsts.contains(name)), "{list}");
        let task = if kind == "task" { "" } else { "--task spin" };
        let unknown = sandbox.run(&format!("{task} --{kind} unheard_of"));
        unknown.exits(2).says(&["unheard_of"]).says(&names);
    }
    sandbox.run("--list-tasks").prints(&["\nspin.amber "]);
    let odd = sandbox.run("--task spin --method no_source").exits(2);
    odd.says(&["config/models.yaml", "`odd`", "litellm"]);
    let absent = sandbox.run("--task spin --spec-file absent.tla");
    absent.exits(2).says(&["absent.tla"]);
    assert!(!sandbox.path("output").exists());
}
