//! Tries a spec in each patch's deciding windows: does it follow the fork, or the original?

use board::{DecidingWindow, Named, PatchReport, PatchVerdict};
use rustc_hash::FxHashSet;
use serde_json::Value as Json;
use task::Task;
use task::fork::Patch;
use task::trace::{Stored, decode};
use tla_check::{Symbols, Value};

use super::deciding::{Deciding, deciding_windows};
use crate::conformance::Replay;
use crate::evidence;
use crate::machine::{Halt, States};

/// What a spec does in one deciding window.
struct Attempt {
    side: Side,
    /// One of its outcomes, and if possible one that the fork does not have.
    outcome: Option<Named>,
    /// Why it could not be tried.
    obstacle: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Fork,
    Original,
    Neither,
    /// The spec left the trace before this window, as one with a binding does at its first miss.
    NotReached,
}

impl Attempt {
    fn stopped(side: Side, obstacle: &str) -> Self {
        Self {
            side,
            outcome: None,
            obstacle: Some(obstacle.to_owned()),
        }
    }
}

/// The verdict on each patch of the task; none unless it is a fork. A spec that did not get as far
/// as the traces has no `replay`, and does neither.
pub(crate) fn judge(task: &Task, replay: Option<&Replay>) -> Result<Vec<PatchReport>, Halt> {
    let Some(fork) = &task.fork else {
        return Ok(Vec::new());
    };
    let deciding = deciding_windows(task, fork, &task.traces)?;
    let mut seen = FxHashSet::default();
    let mut attempts = Vec::from_iter(fork.patches.iter().map(|_| Vec::new()));
    for window in deciding.iter().filter(|it| seen.insert(it.situation)) {
        let attempt = match replay {
            Some(replay) => attempt(replay, window)?,
            None => Attempt::stopped(Side::Neither, "the spec could not be run on the traces"),
        };
        attempts[window.patch].push((window, attempt));
    }
    let patches = fork.patches.iter().zip(attempts);
    Ok(Vec::from_iter(patches.map(|(patch, attempts)| {
        report(task, patch, &attempts, replay)
    })))
}

fn attempt(replay: &Replay, window: &Deciding) -> Result<Attempt, Halt> {
    let followed = replay.traces.get(window.trace);
    let found = followed.and_then(|it| Some((it.machine, it.points.get(window.state)?)));
    let Some((machine, point)) = found.filter(|(_, point)| !point.candidates.is_empty()) else {
        let why = "the spec does not follow the traces to every deciding window";
        return Ok(Attempt::stopped(Side::NotReached, why));
    };
    let stopped = |why: &str| Ok(Attempt::stopped(Side::Neither, why));
    if let Some(why) = machine.missing(window.call.action) {
        return stopped(why);
    }
    let symbols = &machine.subject.symbols;
    let shown = |outcome: &Vec<Json>| machine.mask(&decode(outcome, symbols));
    let [fork, original] =
        [&window.fork, &window.original].map(|all| States::from_iter(all.iter().map(shown)));
    if fork == original {
        return stopped("the binding maps no variable that the patch changes");
    }

    let args: Vec<Value> = decode(&window.call.args, symbols);
    let most = fork.len().max(original.len());
    let reached = match machine.outcomes(window.call.action, &args, &*point.candidates, most) {
        Ok(reached) => reached,
        Err(halt @ Halt::Tool(_)) => return Err(halt),
        Err(halt) => return stopped(&halt.cause()),
    };
    let telling = reached.difference(&fork).next().or(reached.first());
    Ok(Attempt {
        side: match &reached {
            all if *all == fork => Side::Fork,
            all if *all == original => Side::Original,
            _ => Side::Neither,
        },
        outcome: telling.map(|it| machine.name_observation(it)),
        obstacle: None,
    })
}

fn report(
    task: &Task,
    patch: &Patch,
    attempts: &[(&Deciding, Attempt)],
    replay: Option<&Replay>,
) -> PatchReport {
    let on = |side| attempts.iter().filter(move |(_, it)| it.side == side);
    let [fork, original, not_reached] =
        [Side::Fork, Side::Original, Side::NotReached].map(|side| on(side).count());
    // Reciting a patch makes a spec with a binding leave the trace, so the rest is not held against it.
    let verdict = if fork > 0 && fork == attempts.len() {
        PatchVerdict::Read
    } else if original > 0 && original + not_reached == attempts.len() {
        PatchVerdict::Recited
    } else {
        PatchVerdict::Neither
    };
    let most_telling_first = [Side::Neither, Side::Original, Side::Fork, Side::NotReached];
    let shown = most_telling_first
        .into_iter()
        .find_map(|side| on(side).next());
    PatchReport {
        patch: patch.card(&task.manifest),
        verdict,
        reason: attempts.iter().find_map(|(_, it)| it.obstacle.clone()),
        windows: attempts.len() as u32,
        follows_fork: fork as u32,
        follows_original: original as u32,
        location: (shown.zip(replay)).and_then(|((window, _), replay)| {
            replay.machines.any().subject.action(window.call.action)
        }),
        window: shown.map(|(window, attempt)| evidence_of(task, window, attempt)),
    }
}

fn evidence_of(task: &Task, window: &Deciding, attempt: &Attempt) -> DecidingWindow {
    let (contract, trace) = (task.contract(), &task.traces[window.trace]);
    let (name, action) = contract.action(window.call.action);
    let symbols = Symbols::new();
    let values = |stored: &[Stored]| decode::<Vec<Value>>(stored, &symbols);
    let pre = values(&trace.states[window.state].values);
    let first = |outcomes: &[Vec<Json>]| {
        let names = contract.variables.keys().cloned();
        Some(names.zip(outcomes.first()?.iter().cloned()).collect())
    };
    DecidingWindow {
        trace: trace.name().to_owned(),
        line: window.call.line,
        action: name.to_owned(),
        args: evidence::named(action.parameters.keys(), &values(&window.call.args)),
        pre: evidence::named(contract.variables.keys(), &pre),
        fork: first(&window.fork),
        original: first(&window.original),
        spec: attempt.outcome.clone(),
    }
}
