//! A reply gets the same report whichever way it comes in. The playground's turn is in `browser`.

use e2e::{Answer, Mock, Sandbox};
use serde_json::Value;

use crate::common::{BOARD, replies, report_of, spin_only, spin_reference, store, write_model};

const HELPED: &str = "---- MODULE spin ----\nEXTENDS Base\n====\n";

fn archived(sandbox: &Sandbox, entry: &str) -> Value {
    sandbox.json(&format!("{BOARD}/specs/{entry}/spin/report.json"))
}

#[test]
fn score_submit_and_batch_give_the_same_report() {
    let sandbox = spin_only();
    let mut scored = Vec::new();
    for (name, reply) in replies() {
        let report = report_of(&reply);
        let right = if name == "faulty-cfg" { 0.85 } else { 1.0 };
        assert_eq!(report["overall"], right, "{name}: {report}");

        sandbox.write("reply.md", &reply);
        let submit = format!("submit reply.md --task spin --entry {name}");
        sandbox.run(&submit).exits(0);
        let mock = Mock::new(move |_, _| Answer::text(&reply));
        let model = format!("provider: openai, model_name: small, url: '{}'", mock.url());
        write_model(&sandbox, &model);
        let line =
            format!("batch --all --model m --method no_source --runs 1 --entry batch-{name}");
        sandbox.run(&line).exits(0);
        scored.push((name, report));
    }
    sandbox.run("build").exits(0);
    for (name, report) in scored {
        for entry in [format!("batch-{name}"), name] {
            assert_eq!(archived(&sandbox, &entry), report, "{entry}");
        }
    }
}

#[test]
fn a_reply_scores_the_same_when_quoted_or_saved_as_a_module() {
    let sandbox = Sandbox::new();
    for (name, reply) in replies() {
        let quoted: String = reply.lines().map(|line| format!("> {line}\n")).collect();
        let report = report_of(&reply);
        assert_eq!(report_of(&quoted), report, "{name}");
        sandbox.write("spin.tla", &reply);
        let saved = sandbox.run("score spin.tla --task spin --json").json();
        assert_eq!(saved["overall"], report["overall"], "{name}");
    }
}

#[test]
fn a_helper_module_goes_with_its_spec_through_repair_archive_and_import() {
    let sandbox = spin_only();
    let base = spin_reference().replace("MODULE spin", "MODULE Base");
    sandbox.write("Base.tla", &base);
    sandbox.write("spin.tla", HELPED.replace("====", "Odd == 1 != 2\n===="));
    sandbox
        .run("submit spin.tla --task spin --entry mine")
        .exits(0);
    sandbox.run("repair --cells mine").exits(0);
    sandbox.run("build").exits(0);
    let repaired = format!("{BOARD}/specs_repaired/mine/spin");
    let report = sandbox.json(&format!("{repaired}/report.json"));
    assert_eq!(report["overall"], 1.0);
    assert_eq!(sandbox.read(&format!("{repaired}/Base.tla")), base);

    let other = spin_only();
    other.copy(&sandbox.path(&format!("{BOARD}/specs")), "specs");
    other.run("import specs").exits(0);
    assert_eq!(
        other.read("data/submissions/mine/spin/run_1/Base.tla"),
        base
    );
}

#[test]
fn an_edited_helper_module_is_scored_again() {
    let sandbox = spin_only();
    let base = spin_reference().replace("MODULE spin", "MODULE Base");
    store(&sandbox, "mine", "run_1/spin.tla", HELPED);
    for (text, is_right) in [
        (base.replace("locked' = FALSE", "locked' = TRUE"), false),
        (base, true),
    ] {
        store(&sandbox, "mine", "run_1/Base.tla", text);
        sandbox.run("build").exits(0);
        assert_eq!(archived(&sandbox, "mine")["overall"] == 1.0, is_right);
    }
}

#[test]
fn a_helper_with_the_name_of_the_stored_spec_is_refused() {
    let sandbox = spin_only();
    sandbox.write("spin.tla", spin_reference());
    sandbox.write("MC.tla", "---- MODULE MC ----\nEXTENDS spin\n====\n");
    sandbox
        .run("submit MC.tla --task spin --entry mine")
        .exits(2)
        .says(&["another name"]);
}

#[test]
fn names_that_another_system_could_not_keep_apart_are_refused() {
    let sandbox = spin_only();
    sandbox.write(
        "Spin.tla",
        spin_reference().replace("MODULE spin", "MODULE Spin"),
    );
    sandbox.write("MC.tla", "---- MODULE MC ----\nEXTENDS Spin\n====\n");
    sandbox
        .run("submit Spin.tla --task spin --entry mine")
        .exits(0);
    let before = sandbox.files("data/submissions");
    for (line, cause) in [
        (
            "submit MC.tla --task spin --entry mine",
            "beside `spin.tla`",
        ),
        ("submit Spin.tla --task spin --entry Mine", "beside `mine`"),
        ("submit Spin.tla --task spin --entry aux", "for a device"),
        ("system new Spin", "beside `spin`"),
    ] {
        sandbox.run(line).exits(2).says(&[cause]);
    }
    assert_eq!(sandbox.files("data/submissions"), before);
}
