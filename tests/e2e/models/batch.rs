//! `batch`: runs, estimates, shards, aliases and bad usage.

use std::sync::Barrier;

use e2e::{Mock, PATIENCE, Sandbox, files_under};

use super::*;

/// The models `a` and `b`, and the systems `one` and `two`.
fn two_by_two(mock: &Mock) -> Sandbox {
    let sandbox = Sandbox::new();
    let settings = "format: 1\nhide_builtin_entries: true\nsystems: [one, two]\n";
    sandbox.write("data/settings.yaml", settings);
    add_system(&sandbox, "one");
    add_system(&sandbox, "two");
    let url = mock.url();
    let entry = |id| format!("  {id}: {{provider: openai, model_name: {id}, url: '{url}'}}\n");
    sandbox.write(
        "models.yaml",
        format!("models:\n{}{}", entry("a"), entry("b")),
    );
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
    let table = run(&sandbox, line).exits(0).stdout;
    // The second run is perfect, so it is the last.
    assert_eq!(mock.requests().len(), 2);
    let expected = "2 1.000 1.000 1.000 1.000 1.000 200 40 $0.04";
    assert_eq!(row(&table, "m/spin").join(" "), expected);

    assert_eq!(run(&sandbox, line).exits(0).stdout, table);
    assert_eq!(mock.requests().len(), 2);
    let standing = standing(&sandbox, "m");
    for (key, value) in [
        ("name", "Small One"),
        ("organisation", "Lab"),
        ("kind", "model"),
    ] {
        assert_eq!(standing[key], value);
    }
    assert_eq!(standing["rank"], 1);
}

/// What `reweight --mean` says.
fn mean(sandbox: &Sandbox) -> Output {
    run(sandbox, "reweight --board evaluated --mean")
}

#[test]
fn every_run_is_made_and_only_the_models_failure_counts_as_0() {
    let declined = completion("", json!("content_filter"), Value::Null);
    let down = error(400, json!({"message": "down"}));
    let mock = Mock::script([
        answer(&perfect()),
        declined,
        answer(&perfect()),
        answer(&perfect()),
        down,
    ]);
    let sandbox = with_model(&mock, PLAIN);
    let said = run(
        &sandbox,
        "batch --all --model m --method no_source --entry m",
    )
    .exits(3)
    .stdout;
    assert_eq!(row(&said, "m/spin ")[0], "4");
    assert!(
        said.contains("m/spin/run_2 counts as 0: the model declined"),
        "{said}"
    );
    assert_eq!(mock.requests().len(), 5);
    assert_eq!(
        row(
            mean(&sandbox)
                .exits(0)
                .stdout
                .replace("   1  m ", "m ")
                .as_str(),
            "m "
        )[0],
        "0.7500"
    );
}

#[test]
fn a_cell_that_stopped_at_a_perfect_run_has_no_mean_until_it_is_filled_up() {
    let mock = Mock::script([answer(&perfect())]);
    let sandbox = with_model(&mock, PLAIN);
    let line = "batch --all --model m --method no_source --entry m --runs 3";
    run(&sandbox, &format!("{line} --stop-at-perfect")).exits(0);
    assert_eq!(mock.requests().len(), 1);
    assert_eq!(standing(&sandbox, "m")["rank"], 1);
    mean(&sandbox).says(&["m (has no mean"]);

    run(&sandbox, line).exits(0);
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
        let mut dry = command(&sandbox, &format!("{line} --dry-run"));
        Output::of(dry.env_remove("TEST_KEY")).exits(0).stdout
    };
    let before = estimate();
    assert!(mock.requests().is_empty() && !sandbox.path("data/submissions").exists());
    assert!(before.contains("9000 out, $0."), "{before}");

    batch(&sandbox).exits(0);
    let [runs, tokens] = row(&before, "m/spin").try_into().unwrap();
    let (tokens, bytes) = (
        tokens.parse::<usize>().unwrap(),
        mock.requests()[0].prompt().len(),
    );
    assert!(runs == "3" && (bytes / 5..bytes / 3).contains(&tokens));
    assert_eq!(row(&estimate(), "m/spin")[0], "2");
    run(&sandbox, line).exits(0);
    assert_eq!(mock.requests().len(), 3);
    assert_eq!(row(&estimate(), "m/spin")[0], "0");
}

#[test]
fn a_sweep_of_some_systems_says_how_to_see_it_ranked() {
    let mock = Mock::script([answer(&perfect())]);
    let sandbox = two_by_two(&mock);
    let line = "batch --systems two --model a --runs 1 --source-dir source";
    let said = run(&sandbox, line).exits(0).stderr;
    let advice = said.rsplit_once("sysmobench ").unwrap().1;
    let ranking = run(&sandbox, advice).exits(0).stdout;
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
    sandbox.write(
        "models.yaml",
        sandbox.read("models.yaml").replace("url", &limited),
    );
    run(
        &sandbox,
        "batch --all --model a b --source-dir source --threads 4",
    )
    .exits(0);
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
        run(&part, &format!("{sweep} {systems} --shard {shard}/3")).exits(0);
        let there = files_under(&merged.path("data"));
        for (name, content) in files_under(&part.path("data")) {
            assert!(there.get(&name).is_none_or(|it| *it == content), "{name}");
        }
        merged.copy(&part.path("data"), "data");
    }
    assert_eq!(mock.requests().len(), 4);
    run(&merged, &format!("{sweep} one two")).exits(0);
    assert_eq!(mock.requests().len(), 4);
    assert_eq!(standing(&merged, "a")["rank"], 1);
    assert_eq!(crate::common::standing(&merged, "b")["rank"], 2);
}

#[test]
fn aliases_pool_their_runs_and_an_abandoned_entry_has_no_rank() {
    let mock = Mock::script([too_loose(), perfect()].map(|it| answer(&it)));
    let sandbox = with_model(&mock, PLAIN);
    for entry in ["m", "m_proxy", "old"] {
        let line = format!("batch --all --model m --method no_source --runs 1 --entry {entry}");
        run(&sandbox, &line).exits(0);
    }
    let settings = sandbox.read("data/settings.yaml") + "aliases: {m_proxy: m}\nabandoned: [old]\n";
    sandbox.write("data/settings.yaml", settings);
    assert!(standing(&sandbox, "m")["overall"].as_f64().unwrap() > 0.999);
    assert!(crate::common::standing(&sandbox, "m_proxy").is_null());
    assert!(crate::common::standing(&sandbox, "old")["rank"].is_null());
    let data = sandbox.json("out/boards/evaluated/data.json");
    assert_eq!(data["abandoned_models"], serde_json::json!(["old"]));
}

#[test]
fn an_entry_stands_for_one_model_and_one_method() {
    let mock = Mock::script([answer(&perfect())]);
    let sandbox = with_model(&mock, PLAIN);
    batch(&sandbox).exits(0);
    run(
        &sandbox,
        "batch --all --model m --method trace_based --runs 1",
    )
    .exits(0);
    assert!(sandbox.path("data/submissions/m-trace_based").exists());
    configure(&sandbox, &mock, "provider: openai, model_name: large");
    batch(&sandbox)
        .exits(2)
        .says(&["`small`", "`large`", "--entry"]);
    assert_eq!(mock.requests().len(), 2);
}

#[test]
fn bad_usage_names_the_choices_and_asks_nobody() {
    let mock = Mock::script([answer(&perfect())]);
    let sandbox = with_model(&mock, PLAIN);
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
        run(&sandbox, &format!("batch {flags}"))
            .exits(2)
            .says(parts);
    }
    assert!(mock.requests().is_empty());
    for (flag, name) in [("--list-systems", "etcd"), ("--list-agents", "direct_call")] {
        run(&sandbox, &format!("batch {flag}"))
            .exits(0)
            .prints(&[name]);
    }
}
