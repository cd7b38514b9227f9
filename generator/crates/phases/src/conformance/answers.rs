//! The built-in engine's answers to the questions of P3, with the evidence for each fault.

use board::{Cause, Leaf};
use task::formulas::Formula;
use tla_check::Value;
use tla_syntax::Span;

use super::questions::{Demand, Question};
use crate::machine::{Halt, State, States, stop_if};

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
            (Self::Impossible(_) | Self::Unexplained, Demand::ReachesOnly(_)) => {
                Cause::ExtraSuccessor
            }
            (Self::Impossible(_) | Self::Unexplained, _) => Cause::ForbiddenStep,
        }
    }

    pub(crate) fn got(&self) -> Option<&State> {
        match self {
            Self::WrongPostState(got) | Self::Impossible(got) => Some(got),
            Self::Disabled(_) | Self::Error(_) | Self::Unexplained => None,
        }
    }
}

pub(crate) fn answer(questions: &[Question]) -> Result<Vec<Option<Fault>>, Halt> {
    let mut answers = Vec::new();
    let mut spent = 0;
    for question in questions {
        let spent_before = question.machine.spent();
        let answer = match &question.demand {
            Demand::Reaches(post) => miss(question, post),
            _ => impossible_step(question),
        };
        match answer {
            Ok(fault) => answers.push(fault),
            Err(Halt::Error(problem)) => answers.push(Some(Fault::Error(*problem))),
            Err(Halt::Runaway(problem)) => {
                answers.resize(questions.len(), Some(Fault::Error(*problem)));
                break;
            }
            Err(halt) => return Err(halt),
        }
        spent += question.machine.spent() - spent_before;
        super::check_budget(spent)?;
    }
    Ok(answers)
}

fn miss(question: &Question, post: &[Value]) -> Result<Option<Fault>, Halt> {
    let Question {
        machine,
        action,
        args,
        from,
        ..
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
    let recorded = question.machine.name_observation(post);
    observations.into_iter().min_by_key(|observation| {
        let leaves =
            board::diff_states(&[&recorded, &question.machine.name_observation(observation)]);
        leaves.into_iter().filter(Leaf::is_changed).count()
    })
}

fn impossible_step(question: &Question) -> Result<Option<Fault>, Halt> {
    let Question {
        machine,
        action,
        args,
        from,
        ..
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
        Demand::Reaches(_) => false,
        Demand::ReachesOnly(ref post) => next != post,
        Demand::Refuses => true,
        // A successor on which the rule cannot be evaluated is not of the contract's types.
        Demand::Obeys(rule) => (machine.oracle)
            .holds_for_step(Formula::Forbidden(*action, rule), args, pre, next)
            .unwrap_or(true),
    }
}
