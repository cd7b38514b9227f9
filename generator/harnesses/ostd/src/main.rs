//! Records traces of ostd's spinlock, mutex and read-write mutex under seeded schedules.
//! Usage: `ostd-harness SYSTEM FOLDER`.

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

use record::record;
use systems::{MutexSystem, RwMutexSystem, SpinSystem, System};

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [system, folder] = arguments.as_slice() else {
        eprintln!("usage: ostd-harness (spin | mutex | rwmutex) FOLDER");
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
    if let Err(error) = recorder(Path::new(folder)) {
        eprintln!("cannot write to {folder}: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
