//! `cargo xtask record`: records the traces of systems and forks again, or tests a reference on
//! fresh ones.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use crate::forks::Fork;
use crate::harness::{self, Harness, Schedule};
use crate::product::Product;
use crate::shell::{Run, read_tree};

/// The steps of one run of a soak, which is longer than a stored trace, and the runs that are on the
/// disk at once.
const SOAK_STEPS: usize = 500;
const SOAK_RUNS: usize = 40;

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Systems, or forks as <system>.<fork>
    #[arg(value_name = "ID", required_unless_present = "all")]
    ids: Vec<String>,
    /// Every system that has a harness, and its forks
    #[arg(long, conflicts_with = "ids")]
    all: bool,
    /// Change nothing, and fail unless the recording equals the stored traces
    #[arg(long)]
    check: bool,
    /// Change nothing, and compare the reference with this many fresh steps of the real code
    #[arg(long, value_name = "N", conflicts_with = "check")]
    soak: Option<std::num::NonZero<usize>>,
    /// The seed of the soak's first run [default: one from the clock]
    #[arg(long, value_name = "N", requires = "soak", value_parser = ..2_000_000_000)]
    seed: Option<i64>,
    /// The data folder [default: the checkout's]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

pub(crate) fn run(root: &Path, args: Args) -> Result<()> {
    let data = std::path::absolute(args.data.unwrap_or_else(|| root.join("data")))?;
    let harnesses = harness::load_all(root, &data)?;
    let ids = if args.all {
        all_ids(&harnesses, &data)?
    } else {
        args.ids
    };
    let mut product = None;
    for id in &ids {
        let folder = data.join("forks").join(id);
        let forked = id
            .rsplit_once('.')
            .filter(|_| harness::of(&harnesses, id).is_err());
        let system = forked.map_or(id.as_str(), |(system, _)| system);
        let harness = harness::of(&harnesses, system)?;
        if forked.is_none() && args.soak.is_none() {
            harness.record(id, &data.join("systems").join(id), args.check)?;
            continue;
        }
        ensure!(
            forked.is_none() || folder.is_dir(),
            "there is no fork `{id}`: {} does not exist",
            folder.display()
        );
        let product = match &product {
            Some(product) => product,
            None => product.insert(Product::new(&data)?),
        };
        let fork = Fork {
            id,
            system,
            folder: &folder,
            harness,
            product,
        };
        let Some(steps) = args.soak else {
            fork.record(args.check)?;
            continue;
        };
        let scratch = tempfile::tempdir()?;
        let source = forked
            .map(|_| fork.patched_source(scratch.path()))
            .transpose()?;
        let from_clock = SystemTime::UNIX_EPOCH.elapsed()?.as_secs() % 1_000_000 * 1_000;
        let seed = args.seed.map_or(from_clock, i64::unsigned_abs);
        soak(
            &fork,
            source.as_ref().map(|(source, _)| source.as_path()),
            steps.get(),
            seed,
        )?;
    }
    Ok(())
}

/// The systems that have a harness, and then their forks.
fn all_ids(harnesses: &[Harness], data: &Path) -> Result<Vec<String>> {
    let mut ids = Vec::from_iter(harnesses.iter().flat_map(|it| it.systems.clone()));
    let forks = harness::folders(&data.join("forks"))?;
    let names = forks
        .iter()
        .filter_map(|folder| folder.file_name()?.to_str());
    let has_harness = |id: &&str| {
        id.rsplit_once('.')
            .is_some_and(|(system, _)| harness::of(harnesses, system).is_ok())
    };
    ids.extend(names.filter(has_harness).map(str::to_owned));
    Ok(ids)
}

/// Sets `steps` fresh steps against the reference of `task`, a batch of runs at a time. A batch that
/// fails stays on the disk.
fn soak(task: &Fork, source: Option<&Path>, steps: usize, first_seed: u64) -> Result<()> {
    let (mut done, mut seeds) = (0, first_seed..);
    while done < steps {
        let lengths = (done..steps)
            .step_by(SOAK_STEPS)
            .map(|at| SOAK_STEPS.min(steps - at));
        let schedules = lengths.take(SOAK_RUNS).zip(&mut seeds);
        let schedules = Vec::from_iter(schedules.map(|(steps, seed)| Schedule { seed, steps }));
        let batch = tempfile::tempdir()?.keep();
        task.harness.run(task.system, source, &batch, &schedules)?;
        let mut replay = task.product.command(&["system", "replay", task.id]);
        replay.arg("--from").arg(&batch).run()?;
        // A refused call is no step, and a run ends early if nothing can move.
        let count = |text: &Vec<u8>| {
            let text = String::from_utf8_lossy(text);
            text.lines()
                .skip(1)
                .filter(|line| line.contains("\"state\""))
                .count()
        };
        let taken: usize = read_tree(&batch)?.values().map(count).sum();
        ensure!(taken > 0, "the harness recorded no step of {}", task.id);
        done += taken;
        fs::remove_dir_all(&batch).with_context(|| format!("cannot remove {}", batch.display()))?;
    }
    let last_seed = seeds.start - 1;
    println!(
        "{}: the reference agrees with all {done} fresh steps (seeds {first_seed} to {last_seed})",
        task.id
    );
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn check_names_what_differs_and_record_mends_it() {
        let root = tempfile::tempdir().unwrap();
        let [harness, traces] =
            ["generator/harnesses/echo", "data/systems/gate/traces"].map(|path| {
                fs::create_dir_all(root.path().join(path)).unwrap();
                root.path().join(path)
            });
        let description = "format: 1\nsystems: [gate]\nenv: {WORD: open}\n\
            record: [sh, -c, 'mkdir $1/traces && echo $0 $WORD > $1/traces/new']\n";
        fs::write(harness.join("harness.yaml"), description).unwrap();
        fs::write(traces.join("old"), "").unwrap();
        let record = |id: &str, check| {
            let args = Args {
                ids: vec![id.to_owned()],
                all: id.is_empty(),
                check,
                ..Args::default()
            };
            run(root.path(), args).map_err(|error| error.to_string())
        };

        assert_eq!(
            record("", true).unwrap_err(),
            "gate: the recording differs in traces/new, traces/old"
        );
        record("gate", false).unwrap();
        assert_eq!(
            read_tree(&traces).unwrap(),
            [("new".into(), b"gate open\n".to_vec())].into()
        );
        record("", true).unwrap();
        assert_eq!(
            record("door", true).unwrap_err(),
            "`door` has no harness; these have: gate"
        );
        assert!(
            record("gate.rusty", true)
                .unwrap_err()
                .starts_with("there is no fork `gate.rusty`")
        );
    }
}
