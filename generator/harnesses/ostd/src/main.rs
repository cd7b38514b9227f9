//! Records traces of ostd's spinlock, mutex and read-write mutex under seeded schedules.
//! Usage: `ostd-harness SYSTEM FOLDER [SEED:STEPS]...`. It records the runs that are named, or else
//! the task's traces and examples.

#![feature(negative_impls)]

extern crate alloc;

mod atomics;
mod record;
mod sync;
mod systems;
mod task;
mod threads;
mod trap;

use std::{env, path::Path, process::ExitCode};

use record::{record, Run};
use systems::{MutexSystem, RwMutexSystem, SpinSystem, System};

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let runs: Option<Vec<Run>> = arguments
        .iter()
        .skip(2)
        .map(|run| Run::parse(run))
        .collect();
    let ([system, folder, ..], Some(runs)) = (arguments.as_slice(), runs) else {
        eprintln!("usage: ostd-harness (spin | mutex | rwmutex) FOLDER [SEED:STEPS]...");
        return ExitCode::from(2);
    };
    let recorder = match system.as_str() {
        SpinSystem::ID => record::<SpinSystem>,
        MutexSystem::ID => record::<MutexSystem>,
        RwMutexSystem::ID => record::<RwMutexSystem>,
        _ => {
            eprintln!("unknown system `{system}`: expected spin, mutex or rwmutex");
            return ExitCode::from(2);
        }
    };
    if let Err(error) = recorder(Path::new(folder), &runs) {
        eprintln!("cannot write to {folder}: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
