//! Chooses, among all that the walks have met, where to compare which action.

use std::collections::BTreeMap;

use task::walks::{Arrival, Pool, ReferenceCall, Stop};
use tla_check::{Random, Value};

use super::walker::{CALL_COST, SUCCESSORS, Walker};
use crate::limits;
use crate::machine::{Machine, State, stop_if};

/// A route counts as a branch that has already been compared this often, so that every branch gets
/// its turns before every combination of them does.
const ROUTE_HANDICAP: usize = 4;

/// No route is compared more often than this.
const ROUNDS: usize = 100;

/// The nodes at which something is compared, each with its actions and what the reference does.
pub(super) struct Chosen<'a> {
    machine: &'a Machine<'a>,
    pool: Pool,
    by_node: BTreeMap<usize, Vec<(usize, Vec<ReferenceCall>)>>,
    calls: u64,
}

impl<'a> Chosen<'a> {
    pub(super) fn new(machine: &'a Machine<'a>) -> Self {
        Self {
            machine,
            pool: Pool::default(),
            by_node: BTreeMap::new(),
            calls: 0,
        }
    }

    /// In rounds with a growing quota, takes a call of each route that has a branch below the quota.
    pub(super) fn spread_over_routes(&mut self, walker: &Walker, budget: u64) {
        let routes = &walker.routes;
        let mut left: Vec<_> = routes
            .routes
            .values()
            .map(|(_, nodes)| nodes.clone())
            .collect();
        let mut compared = vec![0; routes.counts.len()];
        let mut random = Random::new(limits::WALK_SEED);
        let mut quota = 1;
        for _ in 0..ROUNDS {
            for ((branches, (action, all)), nodes) in routes.routes.iter().zip(&mut left) {
                let is_due = ROUTE_HANDICAP * (all.len() - nodes.len() + 1) < quota
                    || branches.iter().any(|&it| compared[it as usize] < quota);
                if nodes.is_empty() || !is_due {
                    continue;
                }
                if self.machine.spent() + self.calls * CALL_COST > budget {
                    return;
                }
                // The earliest has the shortest way to it.
                let at = if nodes.len() == all.len() {
                    0
                } else {
                    random.below(nodes.len())
                };
                self.add(walker, nodes.swap_remove(at), *action);
                branches.iter().for_each(|&it| compared[it as usize] += 1);
            }
            quota = (quota + 1 + quota / 4).min(1 << 20);
        }
    }

    pub(super) fn add(&mut self, walker: &Walker, node: usize, action: usize) {
        self.calls += 1;
        let mut known = self.by_node.get(&node).into_iter().flatten();
        let is_known = known.any(|(known, _)| *known == action);
        if !is_known && let Some(calls) = self.calls(walker.state(node), action) {
            self.by_node.entry(node).or_default().push((action, calls));
        }
    }

    /// None where the reference cannot be evaluated or has too many successors to list, and where
    /// a call is out of the task's scope.
    fn calls(&mut self, state: &State, action: usize) -> Option<Vec<ReferenceCall>> {
        let machine = self.machine;
        let observation = machine.observe(state);
        let choices = machine.oracle.arguments(action, &observation).ok()?;
        self.calls += choices.len() as u64;
        let is_open = |args: &Vec<_>| machine.is_out_of_scope(action, args, state);
        if choices.iter().any(is_open) {
            return None;
        }
        let call = |args: Vec<Value>| {
            let mut reached = Vec::new();
            let outcome = machine.successors(action, &args, [state], |next| {
                let next = machine.observe(next);
                if !reached.contains(&next) {
                    reached.push(next);
                }
                stop_if(reached.len() > SUCCESSORS)
            });
            self.calls += 2 * reached.len() as u64;
            (outcome.is_ok() && reached.len() <= SUCCESSORS).then(|| ReferenceCall {
                args: self.pool.all(&args),
                successors: reached.iter().map(|it| self.pool.all(it)).collect(),
            })
        };
        choices.into_iter().map(call).collect()
    }

    /// The chosen nodes, and those on the way to them.
    pub(super) fn into_stops(mut self, walker: &Walker) -> Vec<Stop> {
        let nodes = &walker.nodes;
        for node in (0..nodes.len()).rev() {
            if let Arrival::Step { from, .. } = nodes[node]
                && self.by_node.contains_key(&node)
            {
                self.by_node.entry(from).or_default();
            }
        }
        let kept: Vec<_> = self.by_node.keys().copied().collect();
        let stop = |(node, compared)| Stop {
            observation: self.pool.all(&self.machine.observe(walker.state(node))),
            arrival: match nodes[node] {
                Arrival::Init => Arrival::Init,
                Arrival::Recorded { trace, state } => Arrival::Recorded { trace, state },
                Arrival::Step {
                    from,
                    action,
                    ref args,
                } => Arrival::Step {
                    from: kept.partition_point(|&it| it < from),
                    action,
                    args: self.pool.all(args),
                },
            },
            compared,
        };
        self.by_node.into_iter().map(stop).collect()
    }
}
