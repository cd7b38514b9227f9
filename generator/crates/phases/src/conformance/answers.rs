//! The built-in engine's answers to the questions of P3, with the evidence for each fault.

use board::{Cause, Leaf};
use tla_check::Value;
use tla_syntax::Span;

use super::questions::{Demand, Question};
use crate::limits;
use crate::machine::{Halt, Machine, State, States, stop_if, weight};

/// How many wrong successors are compared to find the nearest.
const COMPARED: usize = 64;

/// What is wrong with one call.
#[derive(Clone)]
pub(crate) enum Fault {
    /// The first false conjunct, if the engine can tell.
    Disabled(Option<Span>),
    Error(board::Problem),
    /// The nearest observation that the call reaches.
    WrongPostState(State),
    /// An observation that the call reaches and must not.
    Impossible(State),
    /// An observation that the action reaches and `Next` does not.
    Withheld(State),
    /// An observation that `Next` reaches and no call within the domains does.
    OutsideContract(State),
    /// TLC found a fault that the built-in engine cannot show.
    Unexplained,
}

impl Fault {
    pub(crate) fn cause(&self, demand: &Demand) -> Cause {
        match (self, demand) {
            (Self::Disabled(_), _) => Cause::Disabled,
            (Self::Error(_), _) => Cause::EvaluationError,
            (Self::WrongPostState(_), _) | (Self::Unexplained, Demand::Reaches(_)) => {
                Cause::WrongPostState
            }
            (Self::Withheld(_), _) => Cause::Withheld,
            (Self::OutsideContract(_), _) | (Self::Unexplained, Demand::NextTakes(_)) => {
                Cause::OutsideContract
            }
            (_, Demand::ReachesOnly(_)) => Cause::ExtraSuccessor,
            (_, Demand::Exactly(posts)) if !posts.is_empty() => Cause::ExtraSuccessor,
            (Self::Impossible(_) | Self::Unexplained, _) => Cause::ForbiddenStep,
        }
    }

    pub(crate) fn got(&self) -> Option<&State> {
        match self {
            Self::WrongPostState(got) | Self::Impossible(got) | Self::OutsideContract(got) => {
                Some(got)
            }
            Self::Disabled(_) | Self::Error(_) | Self::Withheld(_) | Self::Unexplained => None,
        }
    }
}

pub(crate) fn answer(questions: &[Question]) -> Result<Vec<Option<Fault>>, Halt> {
    let (recorded, walked) = questions.split_at(questions.partition_point(Question::is_recorded));
    let mut answers = Vec::new();
    answer_within(limits::PHASE_STEPS, recorded, &mut answers)?;
    // What the recordings show needs no word of the reference.
    if answers.iter().all(Option::is_none) {
        let outcome = answer_within(limits::COMPARISON_STEPS, walked, &mut answers);
        if answers.iter().all(Option::is_none) {
            outcome?;
        }
    }
    answers.resize(questions.len(), None);
    Ok(answers)
}

fn answer_within(
    budget: u64,
    questions: &[Question],
    answers: &mut Vec<Option<Fault>>,
) -> Result<(), Halt> {
    let (mut spent, mut parts, end) = (0, 0, answers.len() + questions.len());

    for question in questions {
        let spent_before = question.machine.spent();
        let fault = match fault(question, question.machine) {
            Ok(fault) => fault,
            Err(Halt::Error(problem)) => Some(Fault::Error(*problem)),
            Err(Halt::Runaway(problem)) => {
                answers.resize(end, Some(Fault::Error(*problem)));
                break;
            }
            Err(halt) => return Err(halt),
        };
        let got = fault.as_ref().and_then(Fault::got);
        parts += got.map_or(0, |it| weight(it));
        if parts > limits::EVIDENCE_PARTS {
            return Err(Halt::NotRun(format!(
                "the spec's wrong states have more than {} parts in all",
                limits::EVIDENCE_PARTS
            )));
        }
        answers.push(fault);
        spent += question.machine.spent() - spent_before;
        if spent > budget {
            return Err(Halt::out_of_steps(budget));
        }
    }
    Ok(())
}

/// What is wrong with the call on this machine, which is the question's own or a watched copy.
pub(super) fn fault(question: &Question, machine: &Machine) -> Result<Option<Fault>, Halt> {
    match &question.demand {
        Demand::Reaches(post) => miss(question, machine, post),
        Demand::Exactly(posts) => difference(question, machine, posts),
        Demand::ReachesOnly(_) | Demand::Obeys(_) => impossible_step(question, machine),
        Demand::NextTakes(steps) => {
            let (withheld, outside) = next_differences(question, steps)?;
            let counts = |post: &State| !is_excused(question, steps, post);
            let unexcused = |states: Vec<State>| states.into_iter().find(counts);
            Ok((unexcused(withheld).map(Fault::Withheld))
                .or_else(|| unexcused(outside).map(Fault::OutsideContract)))
        }
    }
}

/// The `steps` that the action's disjuncts of `Next` lack, and those that they have besides.
pub(crate) fn next_differences(
    question: &Question,
    steps: &[State],
) -> Result<(Vec<State>, Vec<State>), Halt> {
    let machine = question.machine;
    let mut taken =
        machine.observed_steps(&machine.actions.callers[question.action], &question.from)?;
    let mut withheld = steps.to_vec();
    withheld.retain(|step| !taken.swap_remove(step));
    Ok((withheld, taken.into_iter().collect()))
}

/// Whether such a difference leaves the steps of `Next` as a whole those of the actions: it changes
/// nothing, or another disjunct or another action makes up for it.
pub(crate) fn is_excused(question: &Question, steps: &[State], post: &State) -> bool {
    *post == question.machine.mask(&question.pre)
        || match steps.contains(post) {
            true => question.machine.next_takes(&question.from, post),
            false => question.call_to(post).is_some(),
        }
}

fn difference(
    question: &Question,
    machine: &Machine,
    posts: &[State],
) -> Result<Option<Fault>, Halt> {
    let (mut unreached, mut other) = (Vec::from_iter(posts), None);
    machine.successors(question.action, &question.args, &*question.from, |next| {
        let is_shown = |post: &State| machine.shows(next, post);
        other = (!posts.iter().any(is_shown)).then(|| machine.observe(next));
        unreached.retain(|post| !is_shown(post));
        stop_if(other.is_some())
    })?;
    for post in unreached {
        if let Some(fault) = miss(question, machine, post)? {
            return Ok(Some(fault));
        }
    }
    Ok(other.map(Fault::Impossible))
}

fn miss(question: &Question, machine: &Machine, post: &[Value]) -> Result<Option<Fault>, Halt> {
    let (action, args, from) = (question.action, &question.args, &*question.from);
    let (mut is_reached, mut others) = (false, States::default());
    machine.successors(action, args, from, |next| {
        is_reached = machine.shows(next, post);
        if !is_reached && others.len() < COMPARED {
            others.insert(machine.observe(next));
        }
        stop_if(is_reached)
    })?;
    if is_reached {
        return Ok(None);
    }
    Ok(Some(match nearest(question, post, others) {
        Some(nearest) => Fault::WrongPostState(nearest),
        None => {
            // The candidate that gets furthest through the guards says the most.
            let conjunct = |state: &State| machine.why_disabled(action, args, state);
            Fault::Disabled(from.iter().filter_map(conjunct).max())
        }
    }))
}

/// The one of `observations` that differs from `post` in the fewest leaves.
fn nearest(question: &Question, post: &[Value], observations: States) -> Option<State> {
    if observations.len() < 2 {
        return observations.into_iter().next();
    }
    let named = |observation: &[Value]| question.machine.name_observation(observation);
    let (before, recorded) = (named(&question.pre), named(post));
    observations.into_iter().min_by_key(|observation| {
        let leaves = board::diff_states(&[&before, &recorded, &named(observation)], &[]);
        let is_wrong = |leaf: &&Leaf| leaf.values[1] != leaf.values[2];
        leaves.iter().filter(is_wrong).count()
    })
}

fn impossible_step(question: &Question, machine: &Machine) -> Result<Option<Fault>, Halt> {
    let (action, args, from) = (question.action, &question.args, &*question.from);
    let mut found = None;
    machine.successors(action, args, from, |next| {
        let next = machine.observe(next);
        found = is_impossible(question, &next).then_some(Fault::Impossible(next));
        stop_if(found.is_some())
    })?;
    Ok(found)
}

fn is_impossible(question: &Question, next: &State) -> bool {
    match question.demand {
        Demand::Reaches(_) | Demand::Exactly(_) | Demand::NextTakes(_) => false,
        Demand::ReachesOnly(ref post) => next != post,

        // A successor on which the rule cannot be evaluated is not of the contract's types.
        Demand::Obeys(rule) => question.breaks(rule, next).unwrap_or(true),
    }
}
