//! Carries the spec along the reference's walks, to learn which of its states stand for each stop.

use std::cell::RefCell;
use std::rc::Rc;

use task::trace::Stored;
use task::walks::{Arrival, Decoder, Tree, Walks};
use tla_check::Value;

use super::carrier::Carrier;
use super::replay::Replay;
use crate::machine::{Halt, Machine, State, States};

/// The spec's way through the walks under one choice of constants.
pub(crate) struct Walked<'a> {
    pub(super) tree: &'a Tree,
    pub(super) machine: &'a Machine<'a>,
    /// For each stop, the spec's states there, if it gets there and they are needed.
    pub(super) candidates: Vec<Option<Rc<States>>>,
    /// The stops whose own step the spec does not take.
    pub(super) missed: Vec<usize>,
    decoder: RefCell<Decoder>,
}

impl<'a> Walked<'a> {
    pub(super) fn all(walks: &'a Walks, replay: &Replay<'a>) -> Result<Vec<Self>, Halt> {
        let mut carrier = Carrier::new(replay.task.contract().actions.len());
        let walk = |tree: &'a Tree| {
            let machine = replay.machines.with(&tree.constants);
            let decoder = RefCell::new(Decoder::new(&machine.subject.symbols));
            let mut walked = Self {
                tree,
                machine,
                candidates: Vec::new(),
                missed: Vec::new(),
                decoder,
            };
            for stop in 0..tree.stops.len() {
                let candidates = match machine.has_hidden_variables() {
                    true => walked.carried_to(stop, replay, &mut carrier)?,
                    false => walked.set_to(stop),
                };
                walked.candidates.push(candidates);
            }
            Ok(walked)
        };
        walks.trees.iter().map(walk).collect()
    }

    pub(super) fn values<C: FromIterator<Value>>(&self, stored: &[Stored]) -> C {
        self.decoder.borrow_mut().all(stored)
    }

    pub(super) fn observation(&self, stop: usize) -> State {
        self.values(&self.tree.stops[stop].observation)
    }

    /// Each stop at which something is compared, with the spec's states there.
    pub(super) fn compared(&self) -> impl Iterator<Item = (usize, &Rc<States>)> {
        let stops = self.candidates.iter().enumerate();
        let stops = stops.filter(|(stop, _)| !self.tree.stops[*stop].compared.is_empty());
        stops.filter_map(|(stop, candidates)| Some((stop, candidates.as_ref()?)))
    }

    fn set_to(&self, stop: usize) -> Option<Rc<States>> {
        let state = || {
            self.machine
                .reset(&self.machine.initial[0], &self.observation(stop))
        };
        (!self.tree.stops[stop].compared.is_empty()).then(|| Rc::new(States::from_iter([state()])))
    }

    fn carried_to(
        &mut self,
        stop: usize,
        replay: &Replay,
        carrier: &mut Carrier,
    ) -> Result<Option<Rc<States>>, Halt> {
        let (machine, tree) = (self.machine, self.tree);
        let arrived = match tree.stops[stop].arrival {
            Arrival::Init => machine.initial.clone(),
            Arrival::Recorded { trace, state } => {
                let point = replay.traces[trace].points.get(state);
                return Ok(point
                    .filter(|it| it.is_unbroken)
                    .map(|it| it.candidates.clone()));
            }
            Arrival::Step {
                from,
                action,
                ref args,
            } => {
                let Some(before) = &self.candidates[from] else {
                    return Ok(None);
                };
                let args: Vec<_> = self.values(args);
                let shown = machine.mask(&self.observation(stop));
                carrier.take(machine, action, &args, before, &shown)?
            }
        };
        if arrived.is_empty() {
            self.missed.push(stop);
            return Ok(None);
        }
        carrier.settle(machine, arrived).map(Some)
    }
}
