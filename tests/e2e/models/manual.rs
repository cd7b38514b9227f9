//! The manual's commands that run a model, as they are written there.

use super::*;

/// The shell blocks of one section of the guide.
fn blocks(heading: &str) -> Vec<String> {
    e2e::manual::blocks("running-a-model.md", heading, "sh")
}

#[track_caller]
fn shell(sandbox: &Sandbox, script: &str) -> Output {
    Output::of(&mut sandbox.shell(script)).exits(0)
}

/// The model `mine`, and a spinlock whose source is in a git repository.
fn with_mine(mock: &Mock) -> Sandbox {
    let sandbox = with_model(mock, PLAIN);
    sandbox.edit("models.yaml", "  m:", "  mine:");
    add_system(&sandbox, "spin");
    let commit = sandbox.commit("source");
    let task = sandbox.read("data/systems/spin/task.yaml");
    let pinned = task.split_once("commit: ").unwrap().1.lines().next();
    let task = task.replace(pinned.unwrap(), &format!("'{commit}'"));
    let task = task.replace("/nowhere", sandbox.path("source").to_str().unwrap());
    sandbox.write("data/systems/spin/task.yaml", task);
    sandbox
}

#[test]
fn the_first_steps_and_the_single_cell_form_work() {
    let mock = Mock::script([answer(&perfect())]);
    let sandbox = with_mine(&mock);
    // `serve` is `build` and a server that does not end.
    let first = blocks("Run it")[0].replace(" serve", " build");
    let said = shell(&sandbox, &first).stderr;
    assert_eq!(said.matches("Fetching").count(), 1);
    assert!(mock.requests()[0].prompt().contains(SOURCE));
    assert_eq!(common::standing(&sandbox, "mine")["rank"], 1);

    sandbox.write("spin.tla", perfect());
    sandbox.write("spin.cfg", CONFIG);
    let single = e2e::manual::blocks("migrating.md", "One metric of one spec", "sh");
    shell(&sandbox, &single[0]).prints(&["transition_validation: PASS", "runtime_coverage: PASS"]);
}

#[test]
fn the_array_job_keeps_to_the_users_settings_and_systems() {
    let mock = Mock::script([answer(&perfect())]);
    let sandbox = with_mine(&mock);
    let [job] = blocks("Shards").try_into().unwrap();
    for number in 1..=4 {
        shell(&sandbox, &format!("SLURM_ARRAY_TASK_ID={number}\n{job}"));
    }
    assert_eq!(mock.requests().len(), 5);
    assert_eq!(standing(&sandbox, "mine")["rank"], 1);
}
