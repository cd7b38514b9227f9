//! `batch`: runs, estimates, shards, aliases and bad usage.

use std::sync::Barrier;

use e2e::PATIENCE;

use super::*;

/// The models `a` and `b`, and the systems `one` and `two`.
fn two_by_two(mock: &Mock) -> Sandbox {
    let sandbox = common::with_systems("one, two");
    add_system(&sandbox, "one");
    add_system(&sandbox, "two");
    let url = mock.url();
    let entry = |id| format!("  {id}: {{provider: openai, model_name: {id}, url: '{url}'}}\n");
    let models = format!("models:\n{}{}", entry("a"), entry("b"));
    sandbox.write("models.yaml", models);
    sandbox
}

fn row<'a>(table: &'a str, label: &str) -> Vec<&'a str> {
    let line = table.lines().find(|line| line.starts_with(label));
    line.unwrap().split_whitespace().skip(1).collect()
}

#[test]
fn a_model_goes_from_its_entry_to_a_rank() {
    let mock = Mock::script([too_loose(), perfect()].map(|it| answer(&it)));
    let about = "name: Small One, organisation: Lab, input_price: 100, output_price: 500";
    let sandbox = with_model(&mock, &format!("{PLAIN}, {about}"));
    add_system(&sandbox, "spin");
    let line = "batch --all --model m --source-dir source --stop-at-perfect";
    let table = sandbox.run(line).exits(0).stdout;
    // The second run is perfect, so it is the last.
    assert_eq!(mock.requests().len(), 2);
    let expected = "2 1.000 1.000 1.000 1.000 1.000 200 40 $0.04";
    assert_eq!(row(&table, "m/spin").join(" "), expected);

    assert_eq!(sandbox.run(line).exits(0).stdout, table);
    assert_eq!(mock.requests().len(), 2);
    let expected = json!({"name": "Small One", "organisation": "Lab", "kind": "model", "rank": 1});
    assert_fields(&standing(&sandbox, "m"), expected);
}

/// What `reweight --mean` says.
fn mean(sandbox: &Sandbox) -> Output {
    sandbox.run("reweight --board evaluated --mean")
}

#[test]
fn every_run_is_made_and_only_the_models_failure_counts_as_0() {
    let declined = completion("", json!("content_filter"), Value::Null);
    let down = error(400, json!({"message": "down"}));
    let good = || answer(&perfect());
    let (mock, sandbox) = scripted(PLAIN, [good(), declined, good(), good(), down]);
    let output = sandbox.run("batch --all --model m --method no_source --entry m");
    let said = output.exits(3).stdout;
    assert_eq!(row(&said, "m/spin ")[0], "4");
    assert_has(&said, &["m/spin/run_2 counts as 0: the model declined"]);
    assert_eq!(mock.requests().len(), 5);
    let ranking = mean(&sandbox).exits(0).stdout;
    assert_eq!(row(&ranking, "   1")[..2], ["m", "0.7500"]);
}

#[test]
fn a_cell_that_stopped_at_a_perfect_run_has_no_mean_until_it_is_filled_up() {
    let (mock, sandbox) = scripted(PLAIN, [answer(&perfect())]);
    let line = "batch --all --model m --method no_source --entry m --runs 3";
    sandbox.run(&format!("{line} --stop-at-perfect")).exits(0);
    assert_eq!(mock.requests().len(), 1);
    assert_eq!(standing(&sandbox, "m")["rank"], 1);
    mean(&sandbox).says(&["m (has no mean"]);

    sandbox.run(line).exits(0);
    assert_eq!(mock.requests().len(), 3);
    assert!(!mean(&sandbox).exits(0).stderr.contains("has no mean"));
}

#[test]
fn more_runs_add_to_those_there_are_and_a_dry_run_counts_them() {
    let mock = Mock::script([answer(&too_loose())]);
    let prices = "max_tokens: 1000, input_price: 1, output_price: 1";
    let sandbox = with_model(&mock, &format!("{PLAIN}, {prices}"));
    let line = "batch --systems spin --model m --method no_source --entry m --runs 3 --skip-tv";
    let estimate = || {
        let mut dry = sandbox.command(&format!("{line} --dry-run"));
        Output::of(dry.env_remove("TEST_KEY")).exits(0).stdout
    };
    let before = estimate();
    assert!(mock.requests().is_empty() && !sandbox.path("data/submissions").exists());
    assert_has(&before, &["9000 out, $0."]);

    batch(&sandbox).exits(0);
    let [runs, tokens] = row(&before, "m/spin").try_into().unwrap();
    let tokens: usize = tokens.parse().unwrap();
    let bytes = mock.requests()[0].prompt().len();
    assert!(runs == "3" && (bytes / 5..bytes / 3).contains(&tokens));
    assert_eq!(row(&estimate(), "m/spin")[0], "2");
    sandbox.run(line).exits(0);
    assert_eq!(mock.requests().len(), 3);
    assert_eq!(row(&estimate(), "m/spin")[0], "0");
}

#[test]
fn a_sweep_of_some_systems_says_how_to_see_it_ranked() {
    let mock = Mock::script([answer(&perfect())]);
    let sandbox = two_by_two(&mock);
    let line = "batch --systems two --model a --runs 1 --source-dir source";
    let said = sandbox.run(line).exits(0).stderr;
    let advice = said.rsplit_once("sysmobench ").unwrap().1;
    let ranking = sandbox.run(advice).exits(0).stdout;
    assert_eq!(row(&ranking, "   1")[..2], ["a", "1.0000"]);
}

#[test]
fn cells_are_worked_on_at_once() {
    // Nobody is answered until all four have asked.
    let all = Barrier::new(4);
    let mock = Mock::new(move |_, _| {
        all.wait();
        answer(&perfect())
    });
    let sandbox = two_by_two(&mock);
    let limited = format!("timeout: {}, max_retries: 0, url", PATIENCE.as_secs());
    sandbox.edit("models.yaml", "url", &limited);
    let line = "batch --all --model a b --source-dir source --threads 4";
    sandbox.run(line).exits(0);
}

#[test]
fn shards_merge_by_copying_into_the_whole_sweep() {
    let mock = Mock::new(|_, request| match request.body["model"] == "a" {
        true => answer(&perfect()),
        false => answer(&too_loose()),
    });
    let sweep = "batch --model a b --runs 1 --source-dir source --systems";
    let merged = two_by_two(&mock);
    for (shard, systems) in [(1, "one two"), (2, "two one"), (3, "two,one")] {
        let part = two_by_two(&mock);
        part.run(&format!("{sweep} {systems} --shard {shard}/3"))
            .exits(0);
        let there = merged.files("data");
        for (name, content) in part.files("data") {
            assert!(there.get(&name).is_none_or(|it| *it == content), "{name}");
        }
        merged.copy(&part.path("data"), "data");
    }
    assert_eq!(mock.requests().len(), 4);
    merged.run(&format!("{sweep} one two")).exits(0);
    assert_eq!(mock.requests().len(), 4);
    assert_eq!(standing(&merged, "a")["rank"], 1);
    assert_eq!(common::standing(&merged, "b")["rank"], 2);
}

#[test]
fn aliases_pool_their_runs_and_an_abandoned_entry_has_no_rank() {
    let (_mock, sandbox) = scripted(PLAIN, [too_loose(), perfect()].map(|it| answer(&it)));
    for entry in ["m", "m_proxy", "old"] {
        let line = format!("batch --all --model m --method no_source --runs 1 --entry {entry}");
        sandbox.run(&line).exits(0);
    }
    let settings = sandbox.read("data/settings.yaml") + "aliases: {m_proxy: m}\nabandoned: [old]\n";
    sandbox.write("data/settings.yaml", settings);
    assert!(standing(&sandbox, "m")["overall"].as_f64().unwrap() > 0.999);
    assert!(common::standing(&sandbox, "m_proxy").is_null());
    assert!(common::standing(&sandbox, "old")["rank"].is_null());
    let data = common::board(&sandbox);
    assert_eq!(data["abandoned_models"], json!(["old"]));
}

#[test]
fn an_entry_stands_for_one_model_and_one_method() {
    let (mock, sandbox) = scripted(PLAIN, [answer(&perfect())]);
    batch(&sandbox).exits(0);
    let other_method = "batch --all --model m --method trace_based --runs 1";
    sandbox.run(other_method).exits(0);
    assert!(sandbox.path("data/submissions/m-trace_based").exists());
    configure(&sandbox, &mock, "provider: openai, model_name: large");
    batch(&sandbox)
        .exits(2)
        .says(&["`small`", "`large`", "--entry"]);
    assert_eq!(mock.requests().len(), 2);
}

#[test]
fn bad_usage_names_the_choices_and_asks_nobody() {
    let (mock, sandbox) = scripted(PLAIN, [answer(&perfect())]);
    for (flags, parts) in [
        ("--model m", &["--all", "--systems"][..]),
        ("--all", &["--model", "m, claude-code, codex"]),
        ("--all --model n", &["`n`", "m, claude-code, codex"]),
        ("--model m --systems spn", &["etcd", "did you mean `spin`"]),
        ("--all --model m --method x", &["direct_call", "no_source"]),
        ("--all --model m --shard 3/2", &["1/4"]),
        ("--all --model m --runs 0", &["--runs"]),
        ("--all --model m --entry ../x", &["cannot name an entry"]),
        ("--all --model m --source-dir none", &["spin.rs"]),
    ] {
        sandbox.run(&format!("batch {flags}")).exits(2).says(parts);
    }
    assert!(mock.requests().is_empty());
    for (flag, name) in [("--list-systems", "etcd"), ("--list-agents", "direct_call")] {
        sandbox
            .run(&format!("batch {flag}"))
            .exits(0)
            .prints(&[name]);
    }
}
