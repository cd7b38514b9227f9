//! Seeded walks of the reference under one choice of constants.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde_json::Value as Json;
use task::same_values;
use task::trace::decode;
use task::walks::Arrival;
use tla_check::{Random, Value, Watcher};

use super::routes::Routes;

use crate::limits;
use crate::machine::{Halt, Machine, State, stop_if, weight};

/// What a call costs besides its evaluation, in evaluation steps.
pub(super) const CALL_COST: u64 = 30;
/// The most successors of one call that are looked at.
pub(super) const SUCCESSORS: usize = 64;
/// The steps of a walk that looks for routes, of one that repeats an action, and of the longest.
const SHORT: usize = 24;
const REPEATING: usize = 40;
const LONG: usize = 600;
/// Exploring ends early once this many calls, and as many as came before, have found no new branch.
const PATIENCE: u64 = 2_000;
/// A route that this many calls have taken is passed over every other time.
const WELL_TRODDEN: usize = 16;

pub(super) struct Walker<'a> {
    machine: &'a Machine<'a>,
    watcher: &'a Watcher,
    random: Random,
    /// Each state that was met, with the first way to it.
    pub(super) nodes: IndexMap<State, Arrival<Value>, FxBuildHasher>,
    /// The nodes before this one are initial or recorded.
    roots: usize,
    pub(super) routes: Routes,
    /// Where a branch was first taken, and where that led, each with the branch.
    landmarks: Vec<(usize, u32)>,
    habits: Vec<Habit>,
    pub(super) calls: u64,
    calls_at_last_find: u64,
    /// The first error of the reference.
    pub(super) halt: Option<Halt>,
}

/// How often an action occurs in the recordings, was tried on walks, and was then enabled.
#[derive(Clone, Default)]
struct Habit {
    recorded: usize,
    tried: usize,
    enabled: usize,
}

/// The leanings of one walk. Each differs, so that some starve a process or hold a message back.
struct Style {
    weights: Vec<usize>,
    /// Picks the quarter of the arguments that the walk avoids, if it avoids any.
    avoids: Option<u64>,
}

impl<'a> Walker<'a> {
    /// Starts with `Init` and the recordings that have these constants.
    pub(super) fn new(machine: &'a Machine<'a>, watcher: &'a Watcher, constants: &[Json]) -> Self {
        let (task, symbols) = (machine.subject.task, &machine.subject.symbols);
        let mut walker = Self {
            machine,
            watcher,
            random: Random::new(limits::WALK_SEED),
            nodes: IndexMap::default(),
            roots: 0,
            routes: Routes::default(),
            landmarks: Vec::new(),
            habits: vec![Habit::default(); task.contract().actions.len()],
            calls: 0,
            calls_at_last_find: 0,
            halt: None,
        };
        let initial = &machine.initial[0];
        walker.meet(initial.clone(), || Arrival::Init);
        let mut windows = Vec::new();
        for (trace, recording) in task.traces.iter().enumerate() {
            recording
                .windows()
                .for_each(|(_, call, _)| walker.habits[call.action].recorded += 1);
            if !same_values(&recording.constants, constants) {
                continue;
            }
            let mut before = 0;
            for (state, (recorded, observation)) in recording.observations(symbols).enumerate() {
                windows.extend(recorded.call.as_ref().map(|call| (before, call)));
                before = walker.meet(machine.reset(initial, &observation), || Arrival::Recorded {
                    trace,
                    state,
                });
            }
        }
        walker.roots = walker.nodes.len();
        for (node, call) in windows {
            walker.attempt(node, call.action, &decode::<Vec<_>>(&call.args, symbols));
        }
        walker
    }

    pub(super) fn state(&self, node: usize) -> &State {
        self.nodes.get_index(node).expect("a node").0
    }

    /// Looks for new routes, mostly by going on from where rare branches were taken.
    pub(super) fn explore(&mut self, budget: u64) {
        let end = self.spent() + budget;
        // Large states are slow, and seldom take a route that small ones cannot.
        let largest = (0..self.roots)
            .map(|node| weight(self.state(node)))
            .max()
            .unwrap_or(0);
        let heaviest = 2 * largest + 3 * weight(self.state(0)) + 100;
        while self.spent() < end && self.calls < 2 * self.calls_at_last_find + PATIENCE {
            let (mut node, style) = (self.start(), self.style());
            self.calls += 1;
            for _ in 0..SHORT {
                match self.step(node, &style) {
                    Some((_, next)) if weight(self.state(next)) <= heaviest => node = next,
                    _ => break,
                }
            }
        }
    }

    /// Makes logs, queues and counters grow, where a bound inside an action would show: by one long
    /// walk, and by one that repeats each action. Returns where each walk last took each action.
    pub(super) fn grow(&mut self, budget: u64) -> Vec<(usize, usize)> {
        let (actions, mut latest) = (self.habits.len(), Vec::new());
        for favourite in (0..actions).map(Some).chain([None]) {
            let mut style = Style {
                weights: self.usual_weights(),
                avoids: None,
            };
            let (mut node, length, budget) = match favourite {
                Some(action) => {
                    style.weights[action] = 8 * style.weights.iter().sum::<usize>();
                    (
                        self.where_enabled(action),
                        REPEATING,
                        budget / 2 / actions as u64,
                    )
                }
                None => (self.roots - 1, LONG, budget / 2),
            };
            let (end, mut last) = (self.spent() + budget, vec![None; actions]);
            for _ in 0..length {
                let Some((action, next)) = self.step(node, &style).filter(|_| self.spent() < end)
                else {
                    break;
                };
                (last[action], node) = (Some(node), next);
            }
            let taken = last
                .into_iter()
                .enumerate()
                .filter_map(|(action, node)| Some((node?, action)));
            latest.extend(taken.filter(|&(_, action)| favourite.is_none_or(|it| it == action)));
        }
        latest
    }

    fn where_enabled(&self, wanted: usize) -> usize {
        let mut arrivals = self.nodes.values().rev();
        let from = arrivals.find_map(|arrival| match *arrival {
            Arrival::Step { from, action, .. } if action == wanted => Some(from),
            _ => None,
        });
        from.unwrap_or(0)
    }

    fn spent(&self) -> u64 {
        self.machine.spent() + self.calls * CALL_COST
    }

    fn start(&mut self) -> usize {
        if self.landmarks.is_empty() || self.random.below(4) == 0 {
            return self.random.below(self.roots);
        }
        let drawn = (0..3).map(|_| self.landmarks[self.random.below(self.landmarks.len())]);
        drawn
            .min_by_key(|&(_, branch)| self.routes.counts[branch as usize])
            .map_or(0, |(node, _)| node)
    }

    /// Weights under which each action is taken about as often as in the recordings. That rations
    /// time-outs and losses, which are nearly always enabled and would keep any exchange from ending.
    fn usual_weights(&self) -> Vec<usize> {
        let all: usize = self.habits.iter().map(|it| it.recorded + 1).sum();
        let weight = |habit: &Habit| {
            let share = 1 + 200 * (habit.recorded as u64 + 1) / all as u64;
            let scarcity = 4 * (habit.tried as u64 + 1) / (habit.enabled as u64 + 1);
            (share * scarcity.min(80)) as usize
        };
        self.habits.iter().map(weight).collect()
    }

    fn style(&mut self) -> Style {
        let mut weights = self.usual_weights();
        weights
            .iter_mut()
            .for_each(|it| *it *= [1, 8, 8, 40][self.random.below(4)]);
        let salt = self.random.below(1 << 30) as u64;
        Style {
            weights,
            avoids: (self.random.below(2) == 0).then_some(salt),
        }
    }

    /// Takes one step, and returns its action and where it leads.
    fn step(&mut self, node: usize, style: &Style) -> Option<(usize, usize)> {
        let observation = self.machine.observe(self.state(node));
        let (mut weights, mut passed_over) = (style.weights.clone(), None);
        while let Some(action) = self.draw(&mut weights) {
            let mut choices = self
                .machine
                .oracle
                .arguments(action, &observation)
                .unwrap_or_default();
            self.calls += 1 + choices.len() as u64 / 8;
            self.habits[action].tried += 1;
            for _ in 0..choices.len().min(4) {
                let args = choices.swap_remove(self.random.below(choices.len()));
                let Some((next, route_count)) = self.attempt(node, action, &args) else {
                    continue;
                };
                self.habits[action].enabled += 1;
                let is_dull = next == node
                    || route_count > WELL_TRODDEN
                        && passed_over.is_none()
                        && self.random.below(2) == 0;
                if !is_dull && !style.avoids(&args) {
                    return Some((action, next));
                }
                passed_over = Some((action, next));
                break;
            }
        }
        passed_over
    }

    /// Draws an action by its weight, and takes it out of the draw.
    fn draw(&mut self, weights: &mut [usize]) -> Option<usize> {
        let mut left = self.random.below(weights.iter().sum());
        let action = weights.iter().position(|&weight| {
            left.checked_sub(weight)
                .inspect(|&rest| left = rest)
                .is_none()
        })?;
        weights[action] = 0;
        Some(action)
    }

    /// Makes one call. If it is enabled, returns where it leads and how many took its route.
    fn attempt(&mut self, node: usize, action: usize, args: &[Value]) -> Option<(usize, usize)> {
        self.calls += 1;
        let mut reached = Vec::new();
        let outcome = self
            .machine
            .successors(action, args, [self.state(node)], |next| {
                reached.push(State::from(next));
                stop_if(reached.len() == SUCCESSORS)
            });
        let sightings = self.watcher.take();
        if let Err(halt) = outcome {
            self.halt.get_or_insert(halt);
            return None;
        }
        let rarity = self.routes.note(node, action, &sightings);
        let next = reached.get(self.random.below(reached.len())).cloned();
        let next = next.map(|state| {
            self.meet(state, || Arrival::Step {
                from: node,
                action,
                args: args.to_vec(),
            })
        });
        if rarity.is_new_branch {
            self.calls_at_last_find = self.calls;
            self.landmarks.extend(
                [Some(node), next]
                    .into_iter()
                    .flatten()
                    .map(|it| (it, rarity.branch)),
            );
        }
        Some((next?, rarity.route_count))
    }

    fn meet(&mut self, state: State, arrival: impl FnOnce() -> Arrival<Value>) -> usize {
        let entry = self.nodes.entry(state);
        let node = entry.index();
        entry.or_insert_with(arrival);
        node
    }
}

impl Style {
    fn avoids(&self, args: &[Value]) -> bool {
        let is_picked =
            |(salt, first): (u64, &Value)| Random::new(salt ^ first.fingerprint()).below(4) == 0;
        self.avoids.zip(args.first()).is_some_and(is_picked)
    }
}
