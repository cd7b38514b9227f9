//! Lists what P3 asks about an action: each recorded window, and each step that must be impossible.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use task::formulas::Formula;
use task::trace::decode;
use tla_check::Value;

use super::replay::{Followed, Point, Replay};
use crate::machine::{Halt, Machine, State, States};

/// One call of an action, and what must come of it.
pub(crate) struct Question<'a> {
    pub(crate) machine: &'a Machine<'a>,
    pub(crate) action: usize,
    pub(crate) args: Vec<Value>,
    /// The spec's states to start from. All of them show `pre`.
    pub(crate) from: Rc<States>,
    pub(crate) pre: State,
    pub(crate) demand: Demand,
    pub(crate) trace: &'a str,
    pub(crate) line: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Demand {
    /// Some successor shows this observation.
    Reaches(State),
    /// Every successor does.
    ReachesOnly(State),
    /// There is no successor: the real code refused the call in the recording.
    Refuses,
    /// No successor satisfies the action's rule with this number.
    Obeys(usize),
}

impl Question<'_> {
    /// Whether it asks for a recorded step, rather than against an impossible one.
    pub(crate) fn is_window(&self) -> bool {
        matches!(self.demand, Demand::Reaches(_))
    }

    /// The recorded post-state, if this is about a window.
    pub(crate) fn post(&self) -> Option<&State> {
        match &self.demand {
            Demand::Reaches(post) | Demand::ReachesOnly(post) => Some(post),
            Demand::Refuses | Demand::Obeys(_) => None,
        }
    }
}

pub(super) fn about<'a>(action: usize, replay: &'a Replay) -> Result<Vec<Question<'a>>, Halt> {
    let mut questions = Vec::new();
    let mut audited = FxHashSet::default();
    for followed in &replay.traces {
        let mut asker = Asker {
            followed,
            action,
            questions: &mut questions,
        };
        let machine = followed.machine;
        for (at, point) in followed.points.iter().enumerate() {
            // After a reset the hidden values may be stale, and prove nothing against the spec.
            let is_exact = point.is_unbroken || !machine.has_hidden_variables();
            if let Some(next) = followed.points.get(at + 1) {
                asker.window(point, next, is_exact);
            }
            if is_exact {
                asker.refusals(point);
                let candidates: Vec<_> = point.candidates.iter().cloned().collect();
                if audited.insert((std::ptr::from_ref(machine), &point.observation, candidates)) {
                    asker.rules(point)?;
                }
            }
        }
    }
    Ok(questions)
}

struct Asker<'a, 'q> {
    followed: &'a Followed<'a>,
    action: usize,
    questions: &'q mut Vec<Question<'a>>,
}

impl Asker<'_, '_> {
    fn window(&mut self, pre: &Point, post: &Point, is_exact: bool) {
        let Some(call) = post
            .recorded
            .call
            .as_ref()
            .filter(|call| call.action == self.action)
        else {
            return;
        };
        let subject = self.followed.machine.subject;
        let args: Vec<_> = decode(&call.args, &subject.symbols);
        let shown = self.followed.machine.mask(&post.observation);
        self.ask(pre, call.line, &args, Demand::Reaches(shown.clone()));
        if is_exact && post.is_reached && subject.task.contract().actions[self.action].determined {
            self.ask(pre, call.line, &args, Demand::ReachesOnly(shown));
        }
    }

    fn refusals(&mut self, point: &Point) {
        for call in &point.recorded.refused {
            if call.action == self.action {
                let args: Vec<_> = decode(&call.args, &self.followed.machine.subject.symbols);
                self.ask(point, call.line, &args, Demand::Refuses);
            }
        }
    }

    fn rules(&mut self, point: &Point) -> Result<(), Halt> {
        let machine = self.followed.machine;
        let task = machine.subject.task;
        let rules = task.contract().actions[self.action].forbidden.len();
        if rules == 0 {
            return Ok(());
        }
        for args in machine.oracle.arguments(self.action, &point.observation)? {
            for rule in 0..rules {
                let formula = Formula::Forbidden(self.action, rule);
                if task.formulas.has_primes(formula) {
                    if machine.subject.lacks_for(&[formula]).is_empty() {
                        self.ask(point, point.recorded.line, &args, Demand::Obeys(rule));
                    }
                } else if machine.oracle.holds(formula, &args, &point.observation)? {
                    self.ask(point, point.recorded.line, &args, Demand::Obeys(rule));
                    // This rule forbids the whole call, so later ones could only repeat it.
                    break;
                }
            }
        }
        Ok(())
    }

    fn ask(&mut self, point: &Point, line: u32, args: &[Value], demand: Demand) {
        self.questions.push(Question {
            machine: self.followed.machine,
            action: self.action,
            args: args.to_vec(),
            from: point.candidates.clone(),
            pre: point.observation.clone(),
            demand,
            trace: self.followed.trace.name(),
            line,
        });
    }
}
