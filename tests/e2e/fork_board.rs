//! The board of forks, and the commands that lead to it.

use e2e::{Sandbox, assert_has};
use serde_json::json;

use crate::common::{spin_only, spin_reference, standing, store, table, write_model};

const FORKS: &str = "out/boards/forks";

fn submit(sandbox: &Sandbox, entry: &str, task: &str, method: &str, spec: &str) {
    sandbox.write("reply.tla", spec);
    let line =
        format!("submit reply.tla --entry {entry} --task {task} --method {method} --model m");
    sandbox.run(&line).exits(0);
}

#[test]
fn forks_are_ranked_apart_with_the_share_of_patches_read() {
    let sandbox = spin_only();
    sandbox.write("data/settings.yaml", "format: 1\nsystems: [spin.amber]\n");
    sandbox.run("build").exits(0);
    let ranking = format!("{FORKS}/ranking.csv");
    let rows = table(&sandbox, &ranking, "entry patches_read");
    for row in ["reference 1.0000", "control-original 0.0000"] {
        assert!(rows.contains(&row.to_owned()), "{rows:?}");
    }
    let faithful = sandbox.read(&format!("{FORKS}/specs/reference/spin.amber/spin.tla"));

    let sandbox = spin_only();
    let original = spin_reference();
    submit(&sandbox, "recalls", "spin", "no_source", &original);
    let record = json!({"format": 1, "tokens": {"input": 9, "output": 9}});
    store(&sandbox, "recalls", "run_1/run.json", record);
    submit(&sandbox, "no-forks", "spin", "trace_based", &original);
    submit(&sandbox, "reads", "spin.birch", "direct_call", &original);
    let slip = faithful.replacen("pc[t] = \"holding\"", "~(pc[t] != \"holding\")", 1);
    submit(&sandbox, "reads", "spin.amber", "direct_call", &slip);
    sandbox
        .run("repair")
        .exits(0)
        .prints(&["reads/spin.amber/run_1: repaired"]);
    submit(&sandbox, "reads", "spin.amber", "direct_call", &faithful);
    let said = sandbox.run("build").exits(0).stderr;
    assert!(!said.contains("warning"), "{said}");

    assert_eq!(standing(&sandbox, "no-forks")["rank"], 1);
    let rows = table(
        &sandbox,
        &ranking,
        "rank entry patches_read total_tokens_in",
    );
    assert_eq!(rows, ["1 reads 0.5000 ", "2 recalls 0.0000 "]);
    let columns = "entry system run patches_read patches_recited";
    assert_eq!(
        table(&sandbox, &format!("{FORKS}/runs.csv"), columns),
        [
            "reads spin.amber 1 0 0",
            "reads spin.amber 2 2 0",
            "reads spin.birch 1 0 2",
            "recalls spin.amber 1 0 2",
            "recalls spin.birch 1 0 2",
        ]
    );
    // Two forks of one system are one observation.
    let data = sandbox.json(&format!("{FORKS}/data.json"));
    assert_eq!(data["source_gaps"][0]["difference"]["systems"], 1);
    let printed = ["2 forks", "read\n", "0.5000\n"];
    sandbox
        .run("reweight --board forks --systems spin")
        .exits(0)
        .prints(&printed);
}

#[test]
fn a_sweep_takes_in_the_forks_unless_their_prompt_is_the_systems_own() {
    let sandbox = spin_only();
    let model = "provider: openai, model_name: m, url: 'http://127.0.0.1:1'";
    write_model(&sandbox, model);
    let forks_in = |flags: &str| {
        let line = format!("batch --model m --dry-run {flags}");
        let printed = sandbox.run(&line).exits(0).stdout;
        printed.matches("/spin.").count()
    };
    assert_eq!(forks_in("--all --method trace_based"), 0);
    assert_eq!(forks_in("--all --method trace_based --forks"), 2);
    assert_eq!(forks_in("--systems spin --method trace_based --forks"), 2);
    assert_eq!(forks_in("--all --method no_source --forks"), 0);
}

#[test]
fn a_system_of_the_users_replaces_the_built_in_forks_too() {
    let sandbox = spin_only();
    sandbox.copy_built_in("systems/spin");
    std::fs::remove_file(sandbox.path("data/systems/spin/patches.yaml")).unwrap();
    let printed = sandbox.run("reweight --board forks").exits(0);
    printed.prints(&["0 forks"]);
    let said = ["there is no fork `spin.amber`", "spin has none"];
    sandbox.run("prompt --task spin.amber").exits(2).says(&said);
}

#[test]
fn each_square_of_the_front_page_opens_the_evidence_for_its_verdict() {
    let sandbox = spin_only();
    submit(&sandbox, "recalls", "spin", "no_source", &spin_reference());
    sandbox.run("build").exits(0);
    let front = sandbox.read("out/index.html");
    let links = front
        .split("href=\"")
        .filter_map(|rest| Some(rest.split_once('"')?.0));
    let pages =
        Vec::from_iter(links.filter(|link| link.starts_with("cells/forks/recalls/spin.amber/")));
    assert!(pages.len() > 1 && front.contains("0 read · "), "{pages:?}");
    for page in pages {
        let page = sandbox.read(&format!("out/{page}"));
        assert_has(
            &page,
            &[
                ": recited</h1>",
                "/blob/",
                "#L",
                "changed deciding",
                " of the spec</a>",
            ],
        );
    }
    assert_has(
        &sandbox.read("out/systems/spin.amber.html"),
        &["What this fork changes"],
    );
    assert_has(
        &sandbox.read("out/tables/forks-original.html"),
        &[">0.0% read"],
    );
}
