//! `score`, `prompt` and `submit`.

use e2e::{Output, Sandbox, manual, root};

use crate::common::spin_reference;

/// The spinlock with a release that leaves the flag set.
fn stuck_lock() -> String {
    spin_reference().replace("locked' = FALSE", "locked' = TRUE")
}

#[test]
fn the_reference_scores_one_under_any_file_name() {
    let sandbox = Sandbox::new();
    sandbox.write("my.tla", spin_reference());
    let report = sandbox
        .run("score my.tla --task spin --json")
        .exits(0)
        .json();
    for key in ["overall", "p1", "p2", "p3", "p4"] {
        assert_eq!(report[key], 1.0, "{key}");
    }
    assert_eq!(report["engine"], "builtin");
    assert!(!sandbox.path("data").exists());
}

#[test]
fn a_lost_point_shows_its_source_line_and_the_leaf_that_differs() {
    let sandbox = Sandbox::new();
    sandbox.write("my.tla", stuck_lock());
    let output = sandbox.run("score my.tla --task spin");
    output.exits(1).prints(&[
        "P3 ReleaseLock: misses",
        "my.tla:49:18",
        "/\\ locked' = TRUE",
        "locked: before TRUE, real code FALSE, spec TRUE",
        "P4 LockConsistency: violated",
        "for ever",
    ]);
}

#[test]
fn the_worked_example_prints_what_the_manual_shows() {
    let blocks = |heading, label| manual::blocks("example.md", heading, label);
    let (action, fix) = (&blocks("The spec", "tla")[0], &blocks("The fix", "tla")[0]);
    let slip = action.lines().last().unwrap();
    let reference = root().join("data/systems/mutex/reference/mutex.tla");
    let right = std::fs::read_to_string(reference).unwrap();
    let wrong = right.replace(fix.trim_end(), slip);
    assert!(wrong.contains(action), "{wrong}");

    let sandbox = Sandbox::new();
    for (spec, status, heading) in [(wrong, 1, "The finding"), (right, 0, "The fix")] {
        sandbox.write("my.tla", spec);
        let shown = blocks(heading, "text");
        Output::of(&mut sandbox.shell(&blocks("The finding", "sh")[0]))
            .exits(status)
            .prints(&Vec::from_iter(shown.iter().map(String::as_str)));
    }
}

#[test]
fn a_reply_a_windows_file_and_a_split_spec_score_like_the_clean_spec() {
    let sandbox = Sandbox::new();
    let spec = stuck_lock();
    sandbox.write("clean.tla", &spec);
    let reply = format!("Here it is:\n```tla\n{spec}```\nEnjoy.");
    sandbox.write("reply.md", reply);
    let from_windows = format!("\u{feff}{}", spec.replace('\n', "\r\n"));
    sandbox.write("windows.tla", from_windows);
    sandbox.write("Base.tla", spec.replace("MODULE spin", "MODULE Base"));
    sandbox.write("split.tla", "---- MODULE spin ----\nEXTENDS Base\n====\n");
    let overall = |file| {
        let output = sandbox.run(&format!("score {file} --task spin --json"));
        output.exits(1).json()["overall"].take()
    };
    for file in ["reply.md", "windows.tla", "split.tla"] {
        assert_eq!(overall(file), overall("clean.tla"), "{file}");
    }
}

#[test]
fn bad_input_names_the_file_and_the_cause() {
    let sandbox = Sandbox::new();
    let score = |file, task| sandbox.run(&format!("score {file} --task {task}"));
    score("none.tla", "spin").exits(2).says(&["none.tla"]);
    sandbox.write("my.tla", "fn main() {}\n");
    let misspelt = score("my.tla", "spinn").exits(2);
    misspelt.says(&["did you mean `spin`"]);
    let no_module = score("my.tla", "spin").exits(1);
    no_module.prints(&["my.tla:1", "MODULE"]);

    sandbox.copy_built_in("systems/spin");
    let trace = "data/systems/spin/traces/seed-1.ndjson";
    sandbox.write(trace, sandbox.read(trace).replacen("\n", "\n{oops\n", 1));
    let broken_task = score("my.tla", "spin").exits(2);
    broken_task.says(&[&format!("{trace}:2")]);
}

/// A copy of the spinlock's task whose one source file is in a git repository at `origin`.
fn task_with_repository(sandbox: &Sandbox) {
    sandbox.write("origin/lock.rs", "struct Lock;\n");
    sandbox.copy_built_in("systems/spin");
    std::fs::remove_file(sandbox.path("data/systems/spin/patches.yaml")).unwrap();
    let task = sandbox.read("data/systems/spin/task.yaml");
    let [start, end] = ["repository:", "specModule:"].map(|key| task.find(key).unwrap());
    let pinned = format!(
        "repository: {{url: '{}', commit: '{}'}}\nsource_files: [{{path: lock.rs, description: The lock, sha256: 156ee6ce635b7ab0afbb6143ad6b867eb06240cad081dd90777539db3f043945}}]\n",
        sandbox.path("origin").display(),
        sandbox.commit("origin")
    );
    sandbox.edit("data/systems/spin/task.yaml", &task[start..end], &pinned);
}

#[test]
fn the_prompt_takes_the_pinned_source_from_git_once_and_refuses_any_other() {
    let sandbox = Sandbox::new();
    task_with_repository(&sandbox);
    let prompt = sandbox.run("prompt --task spin").exits(0).stdout;
    assert!(prompt.contains("struct Lock;"));
    let from_folder = "prompt --task spin --source-dir origin";
    assert_eq!(sandbox.run(from_folder).exits(0).stdout, prompt);

    std::fs::remove_dir_all(sandbox.path("origin")).unwrap();
    assert_eq!(sandbox.run("prompt --task spin").exits(0).stdout, prompt);
    sandbox.write("origin/lock.rs", "struct Other;\n");
    sandbox
        .run(from_folder)
        .exits(2)
        .says(&["lock.rs is not the pinned version"]);
}

#[test]
fn a_submitted_reply_is_kept_whole_with_its_prompt_and_without_the_source() {
    let sandbox = Sandbox::new();
    let spec = spin_reference();
    let reply = format!("Sure.\n```tla\n{spec}```\n```cfg\nINIT Init\n```\n");
    sandbox.write("reply.md", &reply);
    let submit = "submit reply.md --task spin --entry mine --method direct_call";
    sandbox.run(submit).exits(0);
    assert!(sandbox.run(submit).exits(0).stdout.contains("run_2"));

    let stored = |file| sandbox.read(&format!("data/submissions/mine/spin/run_1/{file}"));
    assert_eq!((stored("reply.md"), stored("spin.tla")), (reply, spec));
    assert_eq!(stored("spin.cfg"), "INIT Init\n");
    assert!(stored("prompt.md").contains("{source_code}"));
    assert!(stored("run.json").contains("source_sha256\": \""));
}
