//! Makes logs, queues and counters grow far beyond the recordings, where a bound inside an action
//! would show. Each way of growing returns nodes, each with an action to compare there.

use task::walks::Arrival;
use tla_check::Value;

use super::style::Style;
use super::walker::Walker;

/// The steps of a walk that repeats an action, of the longest walk, and of one try at climbing.
const REPEATING: usize = 40;
const LONG: usize = 600;
const TRY: usize = 40;
/// A variable is climbed to this size, or until this many tries in a row have failed.
const PEAK: i32 = 20;
const TRIES: usize = 6;

/// One walk that repeats each action, and one long walk.
pub(super) fn repeat(walker: &mut Walker, budget: u64) -> Vec<(usize, usize)> {
    let (actions, mut latest) = (walker.habits.len(), Vec::new());
    for action in 0..actions {
        let mut style = Style::usual(&walker.habits, REPEATING);
        style.weights[action] = 8 * style.weights.iter().sum::<usize>();
        let last_start = |arrival: &Arrival<Value>| match *arrival {
            Arrival::Step {
                from, action: it, ..
            } => (it == action).then_some(from),
            _ => None,
        };
        let start = walker.nodes.values().rev().find_map(last_start);
        let share = budget / 2 / actions as u64;
        let taken = last_taken(walker, start.unwrap_or(0), style, share);
        latest.extend(taken.into_iter().filter(|&(_, it)| it == action));
    }
    let style = Style::usual(&walker.habits, LONG);
    latest.extend(last_taken(walker, walker.roots - 1, style, budget / 2));
    latest
}

/// Drives up one variable after another, by repeating whichever calls made it grow last.
pub(super) fn climb(walker: &mut Walker, budget: u64) -> Vec<(usize, usize)> {
    let (variables, mut latest) = (walker.state(0).len(), Vec::new());
    let end = walker.spent() + budget;
    for variable in 0..variables {
        let share = end.saturating_sub(walker.spent()) / (variables - variable).div_ceil(2) as u64;
        let height = |walker: &Walker, node: usize| size(&walker.state(node)[variable], 2);
        let sample = (0..walker.nodes.len()).rev().step_by(16).take(400);
        let start = sample.max_by_key(|&node| height(walker, node)).unwrap_or(0);
        let (end, mut best, mut calls, mut failed) = (walker.spent() + share, start, Vec::new(), 0);
        let mut last_step = None;
        while height(walker, best) < PEAK && failed < TRIES && walker.spent() < end {
            let floor = height(walker, best);
            match try_once(walker, best, &calls, |walker, node| {
                height(walker, node) > floor
            }) {
                Some((steps, node)) => {
                    last_step = steps.last().map(|(from, (action, _))| (*from, *action));
                    (best, calls, failed) =
                        (node, steps.into_iter().map(|(_, call)| call).collect(), 0);
                }
                None => failed += 1,
            }
        }
        if best != start {
            latest.extend(last_step);
            let style = Style::usual(&walker.habits, TRY);
            latest.extend(last_taken(walker, best, style, share / 4));
        }
    }
    latest
}

/// An action and its arguments.
type Invocation = (usize, Vec<Value>);

/// Makes most of these calls again, so that needless ones drop out over time, and then walks on.
/// Returns the steps, each with the node that it left, to the first node that `is_higher`.
fn try_once(
    walker: &mut Walker,
    mut node: usize,
    calls: &[Invocation],
    is_higher: impl Fn(&Walker, usize) -> bool,
) -> Option<(Vec<(usize, Invocation)>, usize)> {
    let (mut steps, mut style) = (Vec::new(), Style::usual(&walker.habits, TRY));
    for at in 0..calls.len() + TRY {
        let next = match calls.get(at) {
            Some(_) if walker.random.below(8) == 0 => None,
            Some((action, args)) => {
                // A message is never the same twice, so another of its kind stands in for it.
                let choices =
                    walker.arguments(*action, &walker.machine.observe(walker.state(node)));
                let same = choices.iter().find(|it| *it == args);
                let args = same.or(choices.get(walker.random.below(choices.len())));
                args.and_then(|args| walker.attempt(node, *action, args))
                    .map(|(next, _)| next)
            }
            None => Some(walker.step(node, &mut style)?.1),
        };
        let Some(next) = next else { continue };
        if let Arrival::Step { from, action, args } = &walker.nodes[next] {
            steps.push((*from, (*action, args.clone())));
        }
        if is_higher(walker, next) {
            return Some((steps, next));
        }
        node = next;
    }
    None
}

/// The greatest integer or length in a value, down to this depth.
fn size(value: &Value, depth: u32) -> i32 {
    let parts = value.entries().filter(|_| depth > 0).unwrap_or_default();
    let inside = parts.iter().map(|(_, part)| size(part, depth - 1));
    let length = value
        .as_set()
        .or(value.as_sequence())
        .map(|it| it.len() as i32);
    inside
        .chain(length)
        .chain(value.as_int())
        .max()
        .unwrap_or(0)
}

/// Walks on from a node, and returns where each action was last taken.
fn last_taken(
    walker: &mut Walker,
    mut node: usize,
    mut style: Style,
    budget: u64,
) -> Vec<(usize, usize)> {
    let (end, mut last) = (walker.spent() + budget, vec![None; walker.habits.len()]);
    for _ in 0..style.length {
        let step = walker.step(node, &mut style);
        let Some((action, next)) = step.filter(|_| walker.spent() < end) else {
            break;
        };
        (last[action], node) = (Some(node), next);
    }
    let taken = last.into_iter().enumerate();
    taken
        .filter_map(|(action, node)| Some((node?, action)))
        .collect()
}
