//! The commands of the manual's page on running a model, as they are written there.

use std::process::Command;

use e2e::{Mock, binary};

use super::*;

/// The shell blocks of one section.
fn blocks(heading: &str) -> Vec<String> {
    let page = fs::read_to_string(root().join("docs/running-a-model.md")).unwrap();
    let section = page.split_once(&format!("# {heading}\n")).unwrap().1;
    let section = section.split("\n## ").next().unwrap();
    let starts = section.split("```sh\n").skip(1);
    let block = |rest: &str| rest.split_once("```").unwrap().0.to_owned();
    starts.map(block).collect()
}

/// Runs a script in the surroundings that the binary gets.
#[track_caller]
fn shell(sandbox: &Sandbox, script: &str) -> Output {
    let mut shell = Command::new("sh");
    for (name, value) in command(sandbox, "").get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    let script = format!("sysmobench() {{ \"$0\" \"$@\"; }}\n{script}");
    shell.args(["-ec", &script]).arg(binary());
    Output::of(shell.current_dir(sandbox.path(""))).exits(0)
}

/// The model `mine`, and a spinlock whose source is in a git repository.
fn with_mine(mock: &Mock) -> Sandbox {
    let sandbox = with_model(mock, PLAIN);
    let models = sandbox.read("models.yaml").replace("  m:", "  mine:");
    sandbox.write("models.yaml", models);
    add_system(&sandbox, "spin");
    let commit = "cd source; export HOME=$PWD; git init -q; git add .
        git -c user.name=test -c user.email=test@example.org commit -qm source; git rev-parse HEAD";
    let commit = shell(&sandbox, commit).stdout;
    let task = sandbox.read("data/systems/spin/task.yaml");
    let pinned = task.split_once("commit: ").unwrap().1.lines().next();
    let task = task.replace(pinned.unwrap(), &format!("'{}'", commit.trim()));
    let task = task.replace("/nowhere", sandbox.path("source").to_str().unwrap());
    sandbox.write("data/systems/spin/task.yaml", task);
    sandbox
}

#[test]
fn the_first_steps_and_the_single_cell_form_work() {
    let mock = Mock::script([answer(&perfect())]);
    let sandbox = with_mine(&mock);
    // `serve` is `build` and a server that does not end.
    let first = blocks("Running a model")[0].replace(" serve", " build");
    let said = shell(&sandbox, &first).stderr;
    assert_eq!(said.matches("Fetching").count(), 1);
    assert!(mock.requests()[0].prompt().contains(SOURCE));
    assert_eq!(crate::build::standing(&sandbox, "mine")["rank"], 1);

    sandbox.write("spin.tla", perfect());
    sandbox.write("spin.cfg", CONFIG);
    let printed = shell(&sandbox, &blocks("One metric of one spec")[0]).stdout;
    for metric in ["transition_validation", "runtime_coverage"] {
        assert!(printed.contains(&format!("{metric}: PASS")), "{printed}");
    }
}

#[test]
fn the_array_job_and_its_merge_work() {
    let mock = Mock::script([answer(&perfect())]);
    let sandbox = with_mine(&mock);
    let [job, merge] = blocks("Shards").try_into().unwrap();
    for number in 1..=4 {
        sandbox.copy(&sandbox.path("data"), &format!("shards/{number}"));
        shell(&sandbox, &format!("SLURM_ARRAY_TASK_ID={number}\n{job}"));
    }
    shell(&sandbox, &merge);
    assert_eq!(mock.requests().len(), 1);
    assert_eq!(standing(&sandbox, "mine")["rank"], 1);
}
