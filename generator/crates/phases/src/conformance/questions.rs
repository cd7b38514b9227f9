//! Lists what P3 asks about an action: each recorded window, each step that must be impossible, and
//! each call that is compared with the reference.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use task::InputError;
use task::formulas::Formula;
use task::trace::decode;
use task::walks::{Arrival, ReferenceCall};
use tla_check::Value;

use super::place::Place;
use super::replay::{Followed, Replay};
use super::walked::Walked;
use crate::machine::{Halt, Machine, State, States, stop_if};

/// One call of an action, and what must come of it.
pub(crate) struct Question<'a> {
    pub(crate) machine: &'a Machine<'a>,
    pub(crate) action: usize,
    pub(crate) args: Vec<Value>,
    /// The spec's states to start from. All of them show `pre`.
    pub(crate) from: Rc<States>,
    pub(crate) pre: State,
    pub(crate) demand: Demand,
    pub(crate) place: Place<'a>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Demand {
    /// Some successor shows this observation.
    Reaches(State),
    /// Every successor does.
    ReachesOnly(State),
    /// The successors show exactly these. There are none where the call must be disabled.
    Exactly(Vec<State>),
    /// No successor satisfies the action's rule with this number.
    Obeys(usize),
    /// The disjuncts of `Next` that take the action reach exactly these. The question has no arguments.
    NextTakes(Vec<State>),
}

impl Question<'_> {
    pub(crate) fn is_recorded(&self) -> bool {
        matches!(self.place, Place::Recorded { .. })
    }

    /// Whether it asks for a recorded step.
    pub(crate) fn is_window(&self) -> bool {
        self.is_recorded() && matches!(self.demand, Demand::Reaches(_))
    }

    /// Whether the call's step to `post` is one that the action's rule with this number forbids.
    pub(crate) fn breaks(&self, rule: usize, post: &[Value]) -> Result<bool, InputError> {
        let (oracle, formula) = (&self.machine.oracle, Formula::Forbidden(self.action, rule));
        oracle.holds_for_step(formula, &self.args, &self.pre, post)
    }

    /// A call within the contract's domains that leads to `post`, of this action if possible.
    pub(crate) fn call_to(&self, post: &State) -> Option<(usize, Vec<Value>)> {
        (self.machine).call_between(self.action, &self.from, &self.pre, post)
    }

    /// The post-state that the call must have, if there is one.
    pub(crate) fn post(&self) -> Option<&State> {
        match &self.demand {
            Demand::Reaches(post) | Demand::ReachesOnly(post) => Some(post),
            Demand::Exactly(posts) => posts.first(),
            Demand::Obeys(_) | Demand::NextTakes(_) => None,
        }
    }
}

/// The questions about the recordings come first.
pub(super) fn about<'a>(
    action: usize,
    replay: &'a Replay,
    walks: &'a [Walked<'a>],
) -> Result<Vec<Question<'a>>, Halt> {
    let is_determined = replay.task.contract().actions[action].determined;
    let mut asker = Asker {
        action,
        is_determined,
        questions: Vec::new(),
    };
    let mut audited = FxHashSet::default();
    for followed in &replay.traces {
        let machine = followed.machine;
        for (at, point) in followed.points.iter().enumerate() {
            // After a reset the hidden values may be stale, and prove nothing against the spec.
            let is_exact = point.is_unbroken || !machine.has_hidden_variables();
            asker.window(followed, at, is_exact);
            if is_exact {
                asker.refusals(followed, at);
                let candidates: Vec<_> = point.candidates.iter().cloned().collect();
                if audited.insert((std::ptr::from_ref(machine), &point.observation, candidates)) {
                    asker.rules(&Start::recorded(followed, at, point.recorded.line))?;
                }
            }
        }
    }
    for walked in walks {
        asker.missed_steps(walked);
        for (stop, _) in walked.compared() {
            let mut compared = walked.tree.stops[stop].compared.iter();
            if let Some((_, calls)) = compared.find(|(it, _)| *it == action) {
                asker.compare(walked, stop, calls)?;
            }
        }
    }
    Ok(asker.questions)
}

/// A state about which questions are asked.
struct Start<'a> {
    machine: &'a Machine<'a>,
    from: Rc<States>,
    pre: State,
    place: Place<'a>,
}

impl<'a> Start<'a> {
    fn recorded(followed: &'a Followed<'a>, point: usize, line: u32) -> Self {
        Self {
            machine: followed.machine,
            from: followed.points[point].candidates.clone(),
            pre: followed.points[point].observation.clone(),
            place: Place::Recorded {
                followed,
                point,
                line,
            },
        }
    }

    fn walked(walked: &'a Walked<'a>, stop: usize) -> Self {
        Self {
            machine: walked.machine,
            from: walked.candidates[stop].clone().unwrap_or_default(),
            pre: walked.observation(stop),
            place: Place::Walked { walked, stop },
        }
    }
}

struct Asker<'a> {
    action: usize,
    is_determined: bool,
    questions: Vec<Question<'a>>,
}

impl<'a> Asker<'a> {
    fn window(&mut self, followed: &'a Followed<'a>, at: usize, is_exact: bool) {
        let Some(post) = followed.points.get(at + 1) else {
            return;
        };
        let call = post.recorded.call.as_ref();
        let Some(call) = call.filter(|call| call.action == self.action) else {
            return;
        };
        let start = Start::recorded(followed, at, call.line);
        let args: Vec<_> = decode(&call.args, &start.machine.subject.symbols);
        let shown = start.machine.mask(&post.observation);
        self.ask(&start, args.clone(), Demand::Reaches(shown.clone()));
        if is_exact && post.is_reached && self.is_determined {
            self.ask(&start, args, Demand::ReachesOnly(shown));
        }
    }

    fn refusals(&mut self, followed: &'a Followed<'a>, at: usize) {
        for call in &followed.points[at].recorded.refused {
            if call.action == self.action {
                let args = decode(&call.args, &followed.machine.subject.symbols);
                let start = Start::recorded(followed, at, call.line);
                self.ask(&start, args, Demand::Exactly(Vec::new()));
            }
        }
    }

    fn rules(&mut self, start: &Start<'a>) -> Result<(), Halt> {
        let (machine, task) = (start.machine, start.machine.subject.task);
        let rules = task.contract().actions[self.action].forbidden.len();
        if rules == 0 {
            return Ok(());
        }
        for args in machine.oracle.arguments(self.action, &start.pre)? {
            for rule in 0..rules {
                let formula = Formula::Forbidden(self.action, rule);
                if task.formulas.has_primes(formula) {
                    if machine.subject.lacks_for(&[formula]).is_empty() {
                        self.ask(start, args.clone(), Demand::Obeys(rule));
                    }
                } else if machine.oracle.holds(formula, &args, &start.pre)? {
                    self.ask(start, args, Demand::Obeys(rule));
                    // This rule forbids the whole call, so later ones could only repeat it.
                    break;
                }
            }
        }
        Ok(())
    }

    /// The steps at which a spec with hidden values left a walk.
    fn missed_steps(&mut self, walked: &'a Walked<'a>) {
        for &stop in &walked.missed {
            if let Arrival::Step { from, action, args } = &walked.tree.stops[stop].arrival
                && *action == self.action
                && self.is_determined
            {
                let shown = walked.machine.mask(&walked.observation(stop));
                let start = Start::walked(walked, *from);
                self.ask(&start, walked.values(args), Demand::Reaches(shown));
            }
        }
    }

    /// A determined action must do as the reference does, which obeys the rules. Any other is held
    /// to the rules alone. `Next` must then take just those steps.
    fn compare(
        &mut self,
        walked: &'a Walked<'a>,
        stop: usize,
        calls: &'a [ReferenceCall],
    ) -> Result<(), Halt> {
        let (start, machine) = (Start::walked(walked, stop), walked.machine);
        let mut steps = States::default();
        for call in calls {
            let args: Vec<_> = walked.values(&call.args);
            if self.is_determined {
                let shown = |stored: &Vec<_>| machine.mask(&walked.values(stored));
                let posts = Vec::from_iter(call.successors.iter().map(shown));
                steps.extend(posts.iter().cloned());
                self.ask(&start, args, Demand::Exactly(posts));
            } else {
                // An error is met again when `Next` is asked.
                let _ = machine.successors(self.action, &args, start.from.iter(), |next| {
                    steps.insert(machine.observe(next));
                    stop_if(steps.len() >= crate::limits::CANDIDATES)
                });
            }
        }
        if !self.is_determined {
            self.rules(&start)?;
        }
        let demand = Demand::NextTakes(steps.into_iter().collect());
        self.ask(&start, Vec::new(), demand);
        Ok(())
    }

    fn ask(&mut self, start: &Start<'a>, args: Vec<Value>, demand: Demand) {
        self.questions.push(Question {
            machine: start.machine,
            action: self.action,
            args,
            from: start.from.clone(),
            pre: start.pre.clone(),
            demand,
            place: start.place,
        });
    }
}
