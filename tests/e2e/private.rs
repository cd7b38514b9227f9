//! Of a task that is not marked public, the output holds the name and the scores.

use e2e::{Sandbox, assert_has, files_under, root};

use crate::common::{BOARD, spin_only, spin_reference, store, table, with_systems};
use crate::serve::Served;

/// Renames a variable and an action, which every file of the task and every spec then mentions.
fn marked(text: &str) -> String {
    let text = text
        .replace("locked", "zqxjLatch")
        .replace("ReleaseLock", "zqxjRelease");
    text.replace("description: ", "description: zqxj ")
}

/// The files of the output that hold this text. The manual is the same for everybody.
fn holding(sandbox: &Sandbox, text: &str) -> Vec<String> {
    let mut files = sandbox.files_holding("out", text);
    files.retain(|name| !name.starts_with("method/"));
    files
}

#[test]
fn no_text_of_a_private_system_is_published_and_its_owner_sees_it_all() {
    let sandbox = spin_only();
    for (name, bytes) in files_under(&root().join("data/systems/spin")) {
        let text = marked(&String::from_utf8(bytes).unwrap());
        sandbox.write(&format!("data/systems/spin/{name}"), text);
    }
    for (run, old, new) in [
        (1, "pc[t] = \"holding\"", "TRUE"),
        (2, "zqxjLatch' = FALSE", "zqxjLatch' == FALSE"),
        (3, "zqxjLatch", "zqxjOther"),
    ] {
        let spec = marked(&spin_reference()).replace(old, new);
        store(&sandbox, "m", &format!("run_{run}/spin.tla"), spec);
    }
    let record = r#"{"format": 1, "zqxj": 1}"#;
    store(&sandbox, "m", "run_4/run.json", record);
    sandbox.run("repair --cells m");
    sandbox.run("build").exits(0);
    assert!(holding(&sandbox, "zqxj").len() > 20);
    let columns = "entry run overall p3 repaired_overall";
    let scores = || table(&sandbox, &format!("{BOARD}/runs.csv"), columns);
    let while_public = scores();

    sandbox.edit("data/systems/spin/task.yaml", "public: true\n", "");
    sandbox
        .run("build")
        .exits(0)
        .says(&["`public: true` (spin)"]);
    assert_eq!(holding(&sandbox, "zqxj"), [""; 0]);
    assert_eq!(scores(), while_public);
    assert_has(
        &sandbox.read("out/systems/spin.html"),
        &["Asterinas Spinlock"],
    );

    let before = sandbox.files("out");
    let served = Served::start(&sandbox, &["--private"]);
    let page = served.ask("GET /cells/evaluated/m/spin.html");
    assert_has(&page, &["zqxjLatch"]);
    assert!(sandbox.files("out") == before);
    assert_eq!(sandbox.read("data/.cache/.gitignore"), "*\n");
    for flag in ["--host 127.0.0.1", "--out site"] {
        sandbox.run(&format!("serve --private {flag}")).exits(2);
    }
}

#[test]
fn a_private_fork_does_not_say_which_patches_it_has() {
    let sandbox = with_systems("spin.amber");
    sandbox.copy_built_in("forks/spin.amber");
    sandbox.edit("data/forks/spin.amber/fork.yaml", "public: true\n", "");
    sandbox.write("spin.tla", spin_reference());
    sandbox.run("build").exits(0);
    let report = sandbox
        .run("score spin.tla --task spin.amber --json")
        .json();
    for key in ["id", "patched"] {
        let secret = report["patches"][0][key].as_str().unwrap();
        assert_eq!(holding(&sandbox, secret), [""; 0]);
    }
    let ranking = "out/boards/forks/ranking.csv";
    let read = table(&sandbox, ranking, "entry patches_read");
    assert_eq!(read, ["reference 1.0000", "control-original 0.0000"]);
}
