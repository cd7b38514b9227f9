//! Chooses, among many recordings of a fork, a few to score and a few short ones to show.
//!
//! Each recording offers windows towards some goals: a goal for each patch, whose windows are the
//! deciding ones, and a goal for each action. The choice is greedy: next comes the recording that
//! brings the goals furthest, or else catches the most mutants that none has caught yet.

use rustc_hash::{FxHashMap, FxHashSet};
use task::Task;
use task::fork::Fork;
use task::trace::decode;
use tla_check::{Symbols, Value};

use super::mutants::{Caught, Place};
use crate::limits::{DECIDING_WINDOWS, WINDOWS_PER_ACTION};
use crate::patches::{Deciding, windows};

/// How many recordings are scored: at least the first number, and more while they are needed.
const SCORED: (usize, usize) = (8, 11);
/// The fewest examples, and the fewest steps in one.
const EXAMPLES: usize = 2;
const EXAMPLE_STEPS: usize = 25;
/// The deciding windows of each patch that the examples aim for. They must have one.
const SHOWN_WINDOWS: usize = 2;

/// Positions among the task's traces.
pub(super) struct Choice {
    pub(super) scored: Vec<usize>,
    /// Each with the number of its steps to keep.
    pub(super) examples: Vec<(usize, usize)>,
}

/// A window that counts towards a goal.
struct Offer {
    /// The patches come first, and then the actions.
    goal: usize,
    /// Equal windows of a goal have the same number.
    window: usize,
    /// The steps of its trace that it takes to include it.
    steps: usize,
}

/// The distinct windows that each goal has so far.
#[derive(Clone)]
struct Tally(Vec<FxHashSet<usize>>);

impl Tally {
    fn with<'a>(&self, offers: impl IntoIterator<Item = &'a Offer>) -> Self {
        let mut tally = self.clone();
        for offer in offers {
            tally.0[offer.goal].insert(offer.window);
        }
        tally
    }

    /// The sum of the shares of each goal's `target` that are met.
    fn progress(&self, target: impl Fn(usize) -> usize) -> f64 {
        let share = |(goal, windows): (usize, &FxHashSet<usize>)| {
            windows.len().min(target(goal)) as f64 / target(goal) as f64
        };
        self.0.iter().enumerate().map(share).sum()
    }
}

/// Fails, with the cause, if a patch or an action has too few windows.
pub(super) fn choose(
    task: &Task,
    fork: &Fork,
    deciding: &[Deciding],
    mutants: &[Caught],
) -> Result<Choice, String> {
    let patches = fork.patches.len();
    let offers = offers(task, patches, deciding);
    let goals = patches + task.contract().actions.len();
    let empty = Tally(vec![FxHashSet::default(); goals]);
    let (examples, shown) = choose_examples(&offers, patches, empty.clone());
    let is_free = |trace: &usize| examples.iter().all(|(example, _)| example != trace);
    let free = (0..offers.len()).filter(is_free).collect();
    let (scored, tally) = choose_scored(&offers, mutants, free, patches, empty);

    for (goal, patch) in fork.patches.iter().enumerate() {
        let (id, count) = (&patch.id, tally.0[goal].len());
        if count < DECIDING_WINDOWS || shown.0[goal].is_empty() {
            return Err(format!(
                "the patch `{id}` gets {count} deciding windows, and needs {DECIDING_WINDOWS} and one more for an example"
            ));
        }
    }
    for ((name, action), windows) in task.contract().actions.iter().zip(&tally.0[patches..]) {
        let needed = match action.all_windows {
            true => 1,
            false => WINDOWS_PER_ACTION,
        };
        let count = windows.len();
        if count < needed {
            return Err(format!(
                "`{name}` gets {count} distinct windows, and needs {needed}"
            ));
        }
    }
    Ok(Choice { scored, examples })
}

/// What each trace offers.
fn offers(task: &Task, patches: usize, deciding: &[Deciding]) -> Vec<Vec<Offer>> {
    let symbols = Symbols::new();
    let mut numbers = FxHashMap::default();
    let mut all = Vec::new();
    for trace in &task.traces {
        let constants: Vec<Value> = decode(&trace.constants, &symbols);
        let taken = windows(trace, &symbols)
            .into_iter()
            .filter(|it| it.post.is_some());
        all.push(Vec::from_iter(taken.map(|window| {
            let next_number = numbers.len();
            let key = (constants.clone(), window.pre, window.args, window.post);
            Offer {
                goal: patches + window.call.action,
                window: *numbers.entry(key).or_insert(next_number),
                steps: window.state + 1,
            }
        })));
    }
    for window in deciding {
        all[window.trace].push(Offer {
            goal: window.patch,
            window: window.situation,
            steps: window.state + usize::from(!window.fork.is_empty()),
        });
    }
    all
}

/// Beginnings of traces that show each patch and each action, in few steps.
fn choose_examples(
    offers: &[Vec<Offer>],
    patches: usize,
    mut tally: Tally,
) -> (Vec<(usize, usize)>, Tally) {
    let target = |goal| if goal < patches { SHOWN_WINDOWS } else { 1 };
    let mut chosen: Vec<(usize, usize)> = Vec::new();
    loop {
        let mut best: Option<(f64, usize, usize, Tally)> = None;
        for (trace, offered) in offers.iter().enumerate() {
            if chosen.iter().any(|(example, _)| *example == trace) {
                continue;
            }
            for steps in useful_lengths(offered, &tally, target) {
                let after = tally.with(offered.iter().filter(|it| it.steps <= steps));
                let gain = (after.progress(target) - tally.progress(target)) / steps as f64;
                if best.as_ref().is_none_or(|best| gain > best.0) {
                    best = Some((gain, trace, steps, after));
                }
            }
        }
        match best.filter(|best| best.0 > 0.0 || chosen.len() < EXAMPLES) {
            Some((_, trace, steps, after)) => {
                chosen.push((trace, steps));
                tally = after;
            }
            None => return (chosen, tally),
        }
    }
}

/// The least length of an example, and each greater one whose last window is still wanted.
fn useful_lengths(offered: &[Offer], tally: &Tally, target: impl Fn(usize) -> usize) -> Vec<usize> {
    let mut counts = Vec::from_iter(tally.0.iter().map(FxHashSet::len));
    let wanted = offered.iter().filter(|offer| {
        counts[offer.goal] += 1;
        counts[offer.goal] <= target(offer.goal)
    });
    let longer = wanted
        .map(|offer| offer.steps)
        .filter(|steps| *steps > EXAMPLE_STEPS);
    [EXAMPLE_STEPS].into_iter().chain(longer).collect()
}

/// Whole traces. What the goals need comes first, then the mutants, then twice as much for the goals,
/// and last any new window.
fn choose_scored(
    offers: &[Vec<Offer>],
    mutants: &[Caught],
    mut free: Vec<usize>,
    patches: usize,
    mut tally: Tally,
) -> (Vec<usize>, Tally) {
    let needed = |goal| match goal < patches {
        true => DECIDING_WINDOWS,
        false => WINDOWS_PER_ACTION,
    };
    let worth = |tally: &Tally, traces: &[usize]| {
        let is_chosen = |(trace, _): &Place| traces.contains(trace);
        let caught = mutants.iter().filter(|it| it.places.iter().any(is_chosen));
        let essential = (tally.progress(needed), caught.count());
        let all = tally.0.iter().map(FxHashSet::len).sum::<usize>();
        (essential, tally.progress(|goal| 2 * needed(goal)), all)
    };
    let mut chosen = Vec::new();
    while chosen.len() < SCORED.1 {
        let worth_with = |trace: usize| {
            let traces = [&chosen[..], &[trace]].concat();
            worth(&tally.with(&offers[trace]), &traces)
        };
        let candidates = free.iter().map(|&trace| (worth_with(trace), trace));
        let best = candidates.reduce(|best, other| if other.0 > best.0 { other } else { best });
        match best {
            Some((after, trace))
                if chosen.len() < SCORED.0 || after.0 > worth(&tally, &chosen).0 =>
            {
                tally = tally.with(&offers[trace]);
                free.retain(|other| *other != trace);
                chosen.push(trace);
            }
            _ => break,
        }
    }
    (chosen, tally)
}
