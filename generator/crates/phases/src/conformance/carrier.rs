//! Carries a spec's hidden values over one observed step, within the limits on their number and size.

use std::rc::Rc;

use tla_check::Value;

use crate::limits;
use crate::machine::{Halt, Limit, Machine, States, Store, stop_if};

pub(super) struct Carrier {
    /// The actions that have used up a call's budget, and are not tried again.
    runaways: Vec<bool>,
    store: Store,
    spent: u64,
    observations: usize,
    candidates: usize,
}

impl Carrier {
    pub(super) fn new(actions: usize) -> Self {
        Self {
            runaways: vec![false; actions],
            store: Store::new(limits::CARRIED_BYTES),
            spent: 0,
            observations: 0,
            candidates: 0,
        }
    }

    /// The states that the call reaches from `candidates` and that show `post`.
    pub(super) fn take(
        &mut self,
        machine: &Machine,
        action: usize,
        args: &[Value],
        candidates: &States,
        post: &[Value],
    ) -> Result<States, Halt> {
        let mut reached = States::default();
        if self.runaways[action] {
            return Ok(reached);
        }
        let (is_hidden, spent_before) = (machine.has_hidden_variables(), machine.spent());
        let outcome = machine.successors(action, args, candidates, |next| {
            if machine.shows(next, post) {
                reached.insert(match is_hidden {
                    true => self.store.keep(next),
                    // The recorded values are held already.
                    false => machine.reset(next, post),
                });
            }
            let enough = if is_hidden { limits::CANDIDATES + 1 } else { 1 };
            stop_if(reached.len() >= enough || self.store.is_full())
        });
        self.spent += machine.spent() - spent_before;
        match outcome {
            Ok(()) => machine.check_size(&reached, &self.store).map(|()| reached),
            // The error is met again, and reported, when the step is decided.
            Err(halt) if halt.problem().is_some() => {
                self.runaways[action] = matches!(halt, Halt::Runaway(_));
                Ok(States::default())
            }
            // Without hidden values there is nothing to carry, so another engine can still decide.
            Err(Halt::Tool(_)) if !is_hidden => Ok(candidates
                .iter()
                .map(|state| machine.reset(state, post))
                .collect()),
            Err(halt) => Err(halt),
        }
    }

    /// The states from which the next step is taken: `arrived`, and what silent steps reach.
    pub(super) fn settle(
        &mut self,
        machine: &Machine,
        arrived: States,
    ) -> Result<Rc<States>, Halt> {
        let spent_before = machine.spent();
        let candidates = machine.after_silent_steps(arrived, &mut self.store)?;
        self.spent += machine.spent() - spent_before;
        if machine.has_hidden_variables() {
            self.store.hold(&candidates);
        }
        self.observations += 1;
        self.candidates += candidates.len();
        // Every question about a state is asked of all its candidates, so they cost several times this.
        let limit = Limit::on_cost(self.candidates, self.observations, 4 * self.spent);
        if let Some(limit) = limit.filter(|_| machine.has_hidden_variables()) {
            return Err(machine.too_large(limit, &candidates));
        }
        if self.spent > limits::PHASE_STEPS {
            return Err(Halt::out_of_steps(limits::PHASE_STEPS));
        }
        machine.check_size(&candidates, &self.store)?;
        Ok(Rc::new(candidates))
    }
}
