//! The built-in engine's answers to the questions of P3, with the evidence for each fault.

use board::{Cause, Leaf};
use task::formulas::Formula;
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
        parts += fault
            .iter()
            .filter_map(Fault::got)
            .map(|it| weight(it))
            .sum::<u64>();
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
            let unexcused = |states: Vec<State>| {
                states
                    .into_iter()
                    .find(|it| !is_excused(question, steps, it))
            };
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
    let withheld = steps
        .iter()
        .filter(|it| !taken.swap_remove(*it))
        .cloned()
        .collect();
    Ok((withheld, taken.into_iter().collect()))
}

/// Whether such a difference leaves the steps of `Next` as a whole those of the actions: it changes
/// nothing, or another disjunct or another action makes up for it.
pub(crate) fn is_excused(question: &Question, steps: &[State], post: &State) -> bool {
    let Question {
        machine,
        action,
        from,
        pre,
        ..
    } = question;
    *post == machine.mask(pre)
        || match steps.contains(post) {
            true => machine.next_takes(from, post),
            false => machine.call_between(*action, from, pre, post).is_some(),
        }
}

fn difference(
    question: &Question,
    machine: &Machine,
    posts: &[State],
) -> Result<Option<Fault>, Halt> {
    let (mut is_reached, mut other) = (vec![false; posts.len()], None);
    machine.successors(
        question.action,
        &question.args,
        question.from.iter(),
        |next| {
            let mut matching = posts
                .iter()
                .zip(&mut is_reached)
                .filter(|(post, _)| machine.shows(next, post))
                .peekable();
            other = matching.peek().is_none().then(|| machine.observe(next));
            matching.for_each(|(_, is_reached)| *is_reached = true);
            stop_if(other.is_some())
        },
    )?;
    for (post, _) in posts
        .iter()
        .zip(is_reached)
        .filter(|(_, is_reached)| !is_reached)
    {
        if let Some(fault) = miss(question, machine, post)? {
            return Ok(Some(fault));
        }
    }
    Ok(other.map(Fault::Impossible))
}

fn miss(question: &Question, machine: &Machine, post: &[Value]) -> Result<Option<Fault>, Halt> {
    let Question {
        action, args, from, ..
    } = question;
    let (mut is_reached, mut others) = (false, States::default());
    machine.successors(*action, args, from.iter(), |next| {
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
            let conjuncts = from
                .iter()
                .filter_map(|state| machine.why_disabled(*action, args, state));
            Fault::Disabled(conjuncts.max())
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
        let leaves = board::diff_states(&[&before, &recorded, &named(observation)]);
        let is_wrong = |leaf: &&Leaf| leaf.values[1] != leaf.values[2];
        leaves.iter().filter(is_wrong).count()
    })
}

fn impossible_step(question: &Question, machine: &Machine) -> Result<Option<Fault>, Halt> {
    let Question {
        action, args, from, ..
    } = question;
    let mut found = None;
    machine.successors(*action, args, from.iter(), |next| {
        let next = machine.observe(next);
        found = is_impossible(question, &next).then_some(Fault::Impossible(next));
        stop_if(found.is_some())
    })?;
    Ok(found)
}

fn is_impossible(question: &Question, next: &State) -> bool {
    let Question {
        machine,
        action,
        args,
        pre,
        ..
    } = question;
    match question.demand {
        Demand::Reaches(_) | Demand::Exactly(_) | Demand::NextTakes(_) => false,
        Demand::ReachesOnly(ref post) => next != post,

        // A successor on which the rule cannot be evaluated is not of the contract's types.
        Demand::Obeys(rule) => (machine.oracle)
            .holds_for_step(Formula::Forbidden(*action, rule), args, pre, next)
            .unwrap_or(true),
    }
}
