//! A large task: etcd's, with long runs of the real code beside its own traces.

use std::process::Command;

use e2e::{Sandbox, root};

use crate::measure::{Cost, heading};

const TASK: &str = "data/systems/etcd";
/// Each a seed and a number of steps. Logs grow along a run, so long runs have large states.
const RUNS: [&str; 4] = ["1:2400", "2:2400", "3:2400", "4:2400"];

pub(crate) fn run() {
    let sandbox = Sandbox::new();
    sandbox.copy(&root().join(TASK), TASK);
    let traces = sandbox.path(&format!("{TASK}/traces"));
    let mut record = Command::new("go");
    record.args(["run", ".", "etcd"]).arg(&traces).args(RUNS);
    Cost::of(record.current_dir(root().join("generator/harnesses/etcd"))).must_succeed();
    let sizes = traces
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().metadata().unwrap().len());
    let title = format!(
        "A task with {} MB of traces",
        sizes.sum::<u64>() / 1_000_000
    );

    heading(&title, &["Command", "Seconds", "Peak MB"]);
    let reference = format!("{TASK}/reference/etcdraft.tla");
    for args in [
        &["score", &reference, "--task", "etcd"][..],
        &["prompt", "--task", "etcd", "--method", "trace_based"],
        &["--list-tasks"],
    ] {
        let cost = Cost::median(|| Cost::of(&mut sandbox.command(&args.join(" "))).must_succeed());
        println!(
            "| `{}` | {:.3} | {:.0} |",
            args[0], cost.seconds, cost.megabytes
        );
    }
}
