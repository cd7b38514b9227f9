//! Where a question is asked, and the steps that lead there.

use board::{Basis, Behaviour, Step};
use task::trace::decode;
use task::walks::Arrival;
use tla_check::Value;

use super::replay::Followed;
use super::walked::Walked;
use crate::evidence;
use crate::machine::{Machine, State};

/// How many recorded states lead up to a window.
const RECORDED_STATES: usize = 8;
/// The parts of all the states of a way.
const WAY_PARTS: u64 = 8_000;

#[derive(Clone, Copy)]
pub(crate) enum Place<'a> {
    /// The position of a state in a trace, and the line that the question is about.
    Recorded {
        followed: &'a Followed<'a>,
        point: usize,
        line: u32,
    },
    Walked {
        walked: &'a Walked<'a>,
        stop: usize,
    },
}

impl<'a> Place<'a> {
    pub(super) fn basis(self) -> Basis {
        match self {
            Self::Recorded { .. } => Basis::Recording,
            Self::Walked { .. } => Basis::Reference,
        }
    }

    /// The trace and its line: those at which a walk began, and none for one from `Init`.
    pub(super) fn line(self) -> Option<(&'a str, u32)> {
        match self {
            Self::Recorded { followed, line, .. } => Some((followed.trace.name(), line)),
            Self::Walked { walked, stop } => {
                match walked.tree.stops[stops_to(walked, stop)[0]].arrival {
                    Arrival::Recorded { trace, state } => {
                        let trace = &walked.machine.subject.task.traces[trace];
                        Some((trace.name(), trace.states[state].line))
                    }
                    _ => None,
                }
            }
        }
    }

    /// The number of steps that were walked to get here.
    pub(super) fn depth(self) -> usize {
        match self {
            Self::Recorded { .. } => 0,
            Self::Walked { walked, stop } => stops_to(walked, stop).len(),
        }
    }

    pub(super) fn way(self) -> Behaviour {
        match self {
            Self::Recorded {
                followed, point, ..
            } => {
                let points = &followed.points[(point + 1).saturating_sub(RECORDED_STATES)..=point];
                let machine = followed.machine;
                let way = evidence::behaviour(points.len(), WAY_PARTS, |at| {
                    let call = points[at].recorded.call.as_ref();
                    let call =
                        call.map(|it| (it.action, decode(&it.args, &machine.subject.symbols)));
                    step(machine, call, points[at].observation.clone())
                });
                let line = points[way.omitted].recorded.line;
                Behaviour {
                    origin: Some(format!("{}:{line}", followed.trace.name())),
                    omitted: 0,
                    ..way
                }
            }
            Self::Walked { walked, stop } => {
                let stops = stops_to(walked, stop);
                let way = evidence::behaviour(stops.len(), WAY_PARTS, |at| {
                    let call = match &walked.tree.stops[stops[at]].arrival {
                        Arrival::Step { action, args, .. } => Some((*action, walked.values(args))),
                        _ => None,
                    };
                    step(walked.machine, call, walked.observation(stops[at]))
                });
                Behaviour {
                    origin: self.line().map(|(trace, line)| format!("{trace}:{line}")),
                    ..way
                }
            }
        }
    }
}

fn stops_to(walked: &Walked, stop: usize) -> Vec<usize> {
    let before = |&stop: &usize| match walked.tree.stops[stop].arrival {
        Arrival::Step { from, .. } => Some(from),
        _ => None,
    };
    let mut stops: Vec<_> = std::iter::successors(Some(stop), before).collect();
    stops.reverse();
    stops
}

fn step(machine: &Machine, call: Option<(usize, Vec<Value>)>, observation: State) -> (Step, State) {
    let state = machine.name_observation(&observation);
    (machine.name_step(call.as_ref(), state), observation)
}
