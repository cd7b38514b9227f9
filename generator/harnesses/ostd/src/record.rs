//! The seeded scheduler and the trace writer.

use std::{collections::HashMap, fs, io, path::Path};

use fastrand::Rng;
use serde_json::{json, Value};

use crate::{
    systems::{thread_set, Move, System},
    threads::Thread,
};

const SCORED_SEEDS: [u64; 8] = [1, 2, 3, 4, 5, 6, 7, 8];
const EXAMPLE_SEEDS: [u64; 2] = [101, 102];

/// How often each move has been made in each situation.
type Visits = HashMap<String, u32>;

/// One schedule, and how far to follow it.
pub struct Run {
    seed: u64,
    steps: usize,
}

impl Run {
    /// Reads `SEED:STEPS`.
    pub fn parse(text: &str) -> Option<Self> {
        let (seed, steps) = text.split_once(':')?;
        Some(Self {
            seed: seed.parse().ok()?,
            steps: steps.parse().ok()?,
        })
    }
}

/// Writes these runs, each of which depends on no other. With none, it writes the system's scored
/// traces and its examples.
pub fn record<S: System>(folder: &Path, runs: &[Run]) -> io::Result<()> {
    if !runs.is_empty() {
        return runs
            .iter()
            .try_for_each(|run| write_traces::<S>(folder, &[run.seed], run.steps));
    }
    write_traces::<S>(&folder.join("traces"), &SCORED_SEEDS, S::STEPS)?;
    write_traces::<S>(&folder.join("examples"), &EXAMPLE_SEEDS, S::EXAMPLE_STEPS)
}

fn write_traces<S: System>(folder: &Path, seeds: &[u64], steps: usize) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut visits = Visits::new();
    for &seed in seeds {
        let lines = run::<S>(seed, steps, &mut visits);
        let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
        fs::write(folder.join(format!("seed-{seed}.ndjson")), text)?;
    }
    Ok(())
}

fn run<S: System>(seed: u64, steps: usize, visits: &mut Visits) -> Vec<Value> {
    // The threads outlive the trace, paused wherever it leaves them.
    let system: &'static S = Box::leak(Box::new(S::new()));
    let count = if seed % 4 == 1 { 2 } else { 3 };
    let mut threads: Vec<Thread> = (1..=count)
        .map(|number| Thread::spawn(system, format!("t{number}")))
        .collect();
    let mut rng = Rng::with_seed(seed);
    let mut lines = vec![json!({
        "format": 1,
        "system": S::ID,
        "source": "ostd 0.16.0",
        "seed": seed,
        "constants": {"Threads": thread_set(&threads, |_| true)},
        "state": system.observe(&threads),
    })];
    for _ in 0..steps {
        // A lock that loses wake-ups can leave every thread asleep.
        let Some((index, chosen)) = choose(system, &threads, &mut rng, visits) else {
            break;
        };
        let thread = &mut threads[index];
        thread.step(chosen.order);
        system.find_waker(thread);
        let thread = &threads[index];
        lines.push(json!({
            "action": chosen.action,
            "args": chosen.arguments(thread),
            "state": system.observe(&threads),
        }));
        if thread.task.is_parked() {
            lines.extend(S::moves(thread).iter().map(|blocked| {
                json!({"action": blocked.action, "args": blocked.arguments(thread), "refused": true})
            }));
        }
    }
    lines
}

/// Picks a move of a runnable thread, favouring those seldom made in the present situation, so
/// that short traces reach rare branches.
fn choose<S: System>(
    system: &S,
    threads: &[Thread],
    rng: &mut Rng,
    visits: &mut Visits,
) -> Option<(usize, Move)> {
    let situation = system.situation(threads);
    let (_, key, index, chosen) = threads
        .iter()
        .enumerate()
        .filter(|(_, thread)| !thread.task.is_parked())
        .flat_map(|(index, thread)| S::moves(thread).into_iter().map(move |m| (index, m)))
        .map(|(index, candidate)| {
            let thread = &threads[index];
            let own = (thread.point, thread.is_woken(), candidate.order);
            let call = (!thread.is_idle()).then_some(thread.call);
            let key = format!("{situation} {own:?} {call:?}");
            let count = visits.get(&key).copied().unwrap_or(0);
            let effort = rng.u32(1..=1000) * (1 + count).pow(2);
            let rank = f64::from(effort) / f64::from(candidate.weight);
            (rank, key, index, candidate)
        })
        .min_by(|a, b| a.0.total_cmp(&b.0))?;
    *visits.entry(key).or_default() += 1;
    Some((index, chosen))
}
