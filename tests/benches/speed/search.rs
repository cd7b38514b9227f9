//! Exhaustive search against TLC and tla-mc: time, a second worker, and memory.

use std::path::Path;
use std::process::Command;

use e2e::{Sandbox, root};
use serde_json::Value as Json;
use tla_syntax::{LIBRARY, ModuleKind};

use crate::catalogue::{Folder, Half, Model};
use crate::measure::{Cost, heading};
use crate::peers::{Tlc, absolute};

const COLUMNS: [&str; 10] = [
    "Model",
    "Style",
    "States",
    "Ours, s",
    "TLC, s",
    "Times TLC",
    "Times tla-mc",
    "Gain of 2 workers",
    "Peak MB",
    "Share of TLC's",
];

/// What is compared. Whatever is not given is left out.
pub(crate) struct Search<'a> {
    pub(crate) tlc: Option<&'a Tlc>,
    pub(crate) tla_mc: Option<&'a Path>,
    pub(crate) examples: Option<&'a Path>,
    pub(crate) tries_two_workers: bool,
}

impl Search<'_> {
    pub(crate) fn run(&self, half: Half) {
        heading(&format!("Search: {half:?}"), &COLUMNS);
        let mut all_gains = Vec::new();
        for model in half.models() {
            let folder = match (&model.folder, self.examples) {
                (Folder::Example(name), Some(examples)) => {
                    absolute(&examples.join("specifications").join(name))
                }
                (Folder::Example(_), None) => continue,
                (Folder::Reference(id), _) => root().join(format!("data/systems/{id}/reference")),
                (Folder::Sample(id), _) => {
                    root().join(format!("data/submissions/sample-source/{id}/run_1"))
                }
            };
            let sandbox = Sandbox::new();
            sandbox.copy(&folder, ".");
            sandbox.copy(&root().join("tests/benches/speed/models"), ".");
            // TLC's jar lacks the modules of the proof system.
            for module in LIBRARY.iter().filter(|it| it.kind == ModuleKind::Special) {
                let file = format!("{}.tla", module.name);
                if !sandbox.path(&file).exists() {
                    sandbox.write(&file, module.text);
                }
            }
            let config = std::fs::read(sandbox.path(&format!("{}.cfg", model.config))).unwrap();
            sandbox.write(&format!("{}.cfg", model.module), config);
            all_gains.push(self.compare(&sandbox, &model));
        }
        let means = [0, 1, 2].map(|at| {
            let logs: Vec<_> = all_gains
                .iter()
                .filter_map(|gains| gains[at])
                .map(f64::ln)
                .collect();
            let mean = logs.iter().sum::<f64>() / logs.len() as f64;
            ratio((!logs.is_empty()).then(|| mean.exp()))
        });
        println!("| Geometric mean | | | | | {} | | |", means.join(" | "));
    }

    /// Prints a model's row, and returns our gains over TLC, over tla-mc and from a second worker.
    fn compare(&self, sandbox: &Sandbox, model: &Model) -> [Option<f64>; 3] {
        let Model {
            name,
            style,
            module,
            ..
        } = model;
        let spec = sandbox.path(&format!("{module}.tla"));
        let check = |workers| {
            let mut check = sandbox.command(&format!("check --json --workers {workers}"));
            Cost::of(check.arg(&spec)).must_succeed()
        };
        let (one, two) = (check("1"), self.tries_two_workers.then(|| check("2")));
        if let Some(two) = &two {
            assert_eq!(one.stdout, two.stdout);
        }
        let result: Json = one.stdout.parse().unwrap();
        assert_eq!(result["verdict"], "ok");
        let states = result["distinct_states"].as_u64().unwrap();

        let agrees = |peer: &Cost| {
            let said = format!("{}{}", peer.stdout, peer.stderr);
            peer.succeeded && said.contains(&format!(" {states} distinct states found"))
        };
        let tlc = self.tlc.map(|tlc| tlc.check(&spec));
        if let Some(tlc) = &tlc {
            assert!(agrees(tlc), "{name} has {states} states:\n{}", tlc.stdout);
        }
        // It is left out where it cannot run a model, or miscounts.
        let tla_mc = self.tla_mc.map(|program| {
            let mut command = Command::new(absolute(program));
            command
                .args(["-workers", "1"])
                .arg(&spec)
                .current_dir(sandbox.path("."));
            Cost::of(&mut command)
        });
        let tla_mc = tla_mc.filter(agrees);
        let gain = |peer: &Option<Cost>| peer.as_ref().map(|peer| peer.seconds / one.seconds);
        let gains = [
            gain(&tlc),
            gain(&tla_mc),
            two.map(|two| one.seconds / two.seconds),
        ];
        println!(
            "| {name} | {style} | {states} | {:.2} | {} | {} | {:.0} | {} |",
            one.seconds,
            ratio(tlc.as_ref().map(|tlc| tlc.seconds)),
            gains.map(ratio).join(" | "),
            one.megabytes,
            ratio(tlc.map(|tlc| one.megabytes / tlc.megabytes)),
        );
        gains
    }
}

/// What each further state adds to the peak, in a model whose queue is always short. The sizes
/// span a doubling, since the tables of states are largest while they grow.
pub(crate) fn bytes_a_state() {
    let sandbox = Sandbox::new();
    sandbox.copy(&root().join("tests/benches/speed/models"), ".");
    let peak = |states: u64| {
        let config = format!("CONSTANT Steps = {}\nINIT Init\nNEXT Next\n", states / 10);
        sandbox.write("Narrow.cfg", config);
        let mut check = sandbox.command("check Narrow.tla --json --workers 1");
        let cost = Cost::of(&mut check).must_succeed();
        assert_eq!(
            cost.stdout.parse::<Json>().unwrap()["distinct_states"],
            states
        );
        cost.megabytes
    };
    heading(
        "Memory apart from the queue",
        &["States", "Peak MB", "Bytes a further state"],
    );
    let few = 100_000;
    let base = peak(few);
    println!("| {few} | {base:.0} | |");
    for states in [1_000_000, 1_250_000, 1_500_000, 1_850_000] {
        let megabytes = peak(states);
        let each = (megabytes - base) * 1e6 / (states - few) as f64;
        println!("| {states} | {megabytes:.0} | {each:.0} |");
    }
}

fn ratio(value: Option<f64>) -> String {
    value.map_or("–".to_owned(), |value| format!("{value:.2}"))
}
