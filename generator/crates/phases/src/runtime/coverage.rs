//! Gives every action of the spec's own model its chance to fire: by a search, by walks, and by
//! following the recordings.

use board::RuntimeReport;
use tla_check::Random;

use super::recorded;
use super::run::Run;
use super::setup::{Setup, Tally};
use crate::limits;
use crate::machine::{Halt, States};

/// The report, and what each action was seen to do.
pub(crate) fn measure(setup: &Setup) -> Result<(RuntimeReport, Vec<Tally>), Halt> {
    let mut run = Run::new(setup, true);
    let initial = run.initial_states()?;
    let (distinct_states, exhaustive) = run.search(&initial)?;
    if !exhaustive {
        go_deep(&mut run, &initial, limits::WALKS)?;
    }
    if !run.is_decided() && run.was_constrained {
        let mut free = Run::new(setup, false);
        // What happens outside the constraints costs nothing, and only explains.
        let _ = go_deep(&mut free, &initial, limits::WALKS / 10);
        for (tally, free) in run.tallies.iter_mut().zip(free.tallies) {
            tally.is_constrained_away = free.fired > 0;
        }
    }
    let report = RuntimeReport {
        distinct_states: distinct_states as u64,
        deadlock: run.deadlock,
        ..setup.report(run.tallies.clone(), exhaustive)
    };
    Ok((report, run.tallies))
}

fn go_deep(run: &mut Run, initial: &States, walks: usize) -> Result<(), Halt> {
    let mut random = Random::new(limits::WALK_SEED);
    for walk in 0..walks {
        // Once every action has fired, walks only look for errors, as P3's comparison does too.
        if walk >= walks / 3 && run.is_decided() {
            break;
        }
        let start = initial[random.below(initial.len())].clone();
        run.walk(vec![(None, start)], &mut random)?;
    }
    run.seek_unfired(walks, &mut random)?;
    run.spent = run.spent.min(limits::RUNTIME_STEPS / 2);
    for trace in &run.setup.subject.task.traces {
        if !run.is_decided()
            && let Some(path) = recorded::follow(run, trace, initial)?
        {
            run.walk(path, &mut random)?;
        }
    }
    run.seek_unfired(walks, &mut random)
}
