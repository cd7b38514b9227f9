//! Of a task that is not marked public, the output holds the name and the scores.

use e2e::{Output, Sandbox, files_under, root};

use crate::common::{BOARD, spin_reference, table};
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
    let mut files = files_under(&sandbox.path("out"));
    files.retain(|name, bytes| {
        !name.starts_with("method/") && String::from_utf8_lossy(bytes).contains(text)
    });
    files.into_keys().collect()
}

#[test]
fn no_text_of_a_private_system_is_published_and_its_owner_sees_it_all() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "data/settings.yaml",
        "format: 1\nhide_builtin_entries: true\nsystems: [spin]\n",
    );
    for (name, bytes) in files_under(&root().join("data/systems/spin")) {
        sandbox.write(
            &format!("data/systems/spin/{name}"),
            marked(&String::from_utf8(bytes).unwrap()),
        );
    }
    let spec = marked(&spin_reference());
    for (run, text) in [
        ("run_1", spec.replacen("pc[t] = \"holding\"", "TRUE", 1)),
        (
            "run_2",
            spec.replacen("zqxjLatch' = FALSE", "zqxjLatch' == FALSE", 1),
        ),
        ("run_3", spec.replace("zqxjLatch", "zqxjOther")),
    ] {
        sandbox.write(&format!("data/submissions/m/spin/{run}/spin.tla"), text);
    }
    sandbox.write(
        "data/submissions/m/spin/run_4/run.json",
        r#"{"format": 1, "zqxj": 1}"#,
    );
    sandbox.run(&["repair", "--cells", "m"]);
    sandbox.run(&["build"]).exits(0);
    assert!(holding(&sandbox, "zqxj").len() > 20);
    let scores = || {
        table(
            &sandbox,
            &format!("{BOARD}/runs.csv"),
            "entry run overall p3 repaired_overall",
        )
    };
    let while_public = scores();

    let task = sandbox.read("data/systems/spin/task.yaml");
    sandbox.write(
        "data/systems/spin/task.yaml",
        task.replace("public: true\n", ""),
    );
    sandbox
        .run(&["build"])
        .exits(0)
        .says(&["`public: true` (spin)"]);
    assert_eq!(holding(&sandbox, "zqxj"), [""; 0]);
    assert_eq!(scores(), while_public);
    assert!(
        sandbox
            .read("out/systems/spin.html")
            .contains("Asterinas Spinlock")
    );

    let before = files_under(&sandbox.path("out"));
    let served = Served::start(&sandbox, &["--private"]);
    assert!(
        served
            .ask("GET /cells/evaluated/m/spin.html")
            .contains("zqxjLatch")
    );
    assert!(files_under(&sandbox.path("out")) == before);
    assert_eq!(sandbox.read("data/.cache/.gitignore"), "*\n");
    for flags in [["--host", "127.0.0.1"], ["--out", "site"]] {
        Output::of(sandbox.command(&["serve", "--private"]).args(flags)).exits(2);
    }
}

#[test]
fn a_private_fork_does_not_say_which_patches_it_has() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "data/settings.yaml",
        "format: 1\nhide_builtin_entries: true\nsystems: [spin.amber]\n",
    );
    sandbox.copy(
        &root().join("data/forks/spin.amber"),
        "data/forks/spin.amber",
    );
    let fork = sandbox.read("data/forks/spin.amber/fork.yaml");
    sandbox.write(
        "data/forks/spin.amber/fork.yaml",
        fork.replace("public: true\n", ""),
    );
    sandbox.write("spin.tla", spin_reference());
    sandbox.run(&["build"]).exits(0);
    let report = sandbox
        .run(&["score", "spin.tla", "--task", "spin.amber", "--json"])
        .json();
    for key in ["id", "patched"] {
        assert_eq!(
            holding(&sandbox, report["patches"][0][key].as_str().unwrap()),
            [""; 0]
        );
    }
    let read = table(
        &sandbox,
        "out/boards/forks/ranking.csv",
        "entry patches_read",
    );
    assert_eq!(read, ["reference 1.0000", "control-original 0.0000"]);
}
