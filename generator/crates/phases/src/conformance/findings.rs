//! Groups an action's faults by their cause, and keeps the first transitions of each group.

use board::{Cause, Finding, Location, Transition};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::answers::Fault;
use super::questions::{Demand, Question};
use super::suspects;
use super::wording::{Description, describe, variables_read};

/// Once an action's transitions are this long as JSON, each finding keeps only a few. A transition
/// holds three whole states, so a poor spec of a large system would get a page of ten megabytes.
const KEPT_BYTES: usize = 40_000;
const ALWAYS_KEPT: usize = 2;
/// The commonest findings of an action, which get their suspects and the way to their transitions.
const EXPLAINED: usize = 3;
/// The ways after a finding's first are kept until those of the action are this long as JSON.
const WAY_BYTES: usize = 30_000;
const SUSPECTS: usize = 3;

type Faulty<'a> = (&'a Question<'a>, Fault);
/// A faulty call, with the task's rule that it breaks.
type Judged<'f, 'a> = (&'f Faulty<'a>, Option<usize>);

/// The calls that have no fault: those of the action at hand, and the windows of the others.
pub(super) struct Passing<'a> {
    pub(super) own: Vec<&'a Question<'a>>,
    pub(super) others: Vec<&'a Question<'a>>,
}

/// With `passing`, findings are explained.
pub(super) fn group<'a>(faults: &[Faulty<'a>], passing: Option<&Passing<'a>>) -> Vec<Finding> {
    let mut groups: IndexMap<_, (Description, Vec<Judged>)> = IndexMap::new();
    for faulty @ (question, fault) in faults {
        let cause = match question.machine.missing(question.action) {
            Some(_) => Cause::Missing,
            None => fault.cause(&question.demand),
        };
        let description = describe(question, fault);
        // An error's message holds values, which would split one cause into many.
        let wording = (cause != Cause::EvaluationError).then(|| description.summary.clone());
        let key = (cause, description.location.clone(), wording);
        let rule = description.rule;
        let (_, members) = groups.entry(key).or_insert((description, Vec::new()));
        members.push((faulty, rule));
    }
    groups.sort_by(|_, left, _, right| right.1.len().cmp(&left.1.len()));

    let mut sizes = Sizes::default();
    let mut findings = Vec::new();
    for (rank, ((cause, ..), (description, mut judged))) in groups.into_iter().enumerate() {
        judged.sort_by_cached_key(|((question, _), _)| question.place.depth());
        let faults = Vec::from_iter(judged.iter().map(|(faulty, _)| *faulty));
        let first = faults[0].0;
        let passing = passing.filter(|_| rank < EXPLAINED);
        let is_in_action = cause != Cause::Missing && !matches!(first.demand, Demand::NextTakes(_));
        let clearing = passing.filter(|_| is_in_action);
        let suspects = likeliest(&faults, clearing, cause, description.location);
        let rules = &first.machine.contract().actions[first.action].forbidden;
        findings.push(Finding {
            cause,
            basis: first.place.basis(),
            summary: description.summary,
            location: suspects.first().cloned(),
            suspects,
            source: description.rule.map(|rule| rules[rule].source.clone()),
            count: faults.len() as u32,
            transitions: sizes.transitions(&judged, passing.is_some()),
        });
    }
    findings
}

/// The first suspects that lie on different lines. `shown` is where the fault shows.
fn likeliest<'a>(
    faults: &[&Faulty<'a>],
    passing: Option<&Passing<'a>>,
    cause: Cause,
    shown: Option<Location>,
) -> Vec<Location> {
    let subject = faults[0].0.machine.subject;
    let ranked = passing.map_or_else(Vec::new, |it| suspects::rank(faults, &it.own, &it.others));
    let mut places: Vec<_> = ranked.iter().map(|it| subject.locate(it.span)).collect();
    if cause == Cause::EvaluationError || places.is_empty() {
        // Only a condition that should have kept the call from getting there comes before an error.
        let at = usize::from(ranked.first().is_some_and(|it| it.decides));
        places.splice(at..at, shown);
    }
    let mut lines = FxHashSet::default();
    places.retain(|it| lines.insert((it.file.clone(), it.line)));
    places.truncate(SUSPECTS);
    places
}

/// The bytes of JSON that an action's transitions and ways have taken.
#[derive(Default)]
struct Sizes {
    transitions: usize,
    ways: usize,
}

impl Sizes {
    fn transitions(&mut self, faults: &[Judged], with_ways: bool) -> Vec<Transition> {
        let (mut kept, mut seen) = (Vec::new(), FxHashSet::default());
        for ((question, fault), rule) in faults {
            let most = match self.transitions < KEPT_BYTES {
                true => Finding::KEPT,
                false => ALWAYS_KEPT,
            };
            if kept.len() >= most {
                break;
            }
            if seen.insert((&question.pre, &question.args, &question.demand)) {
                let mut transition = transition(question, fault, *rule);
                self.transitions += json_bytes(&transition);
                if with_ways && (kept.is_empty() || self.ways < WAY_BYTES) {
                    self.ways += json_bytes(transition.way.insert(question.place.way()));
                }
                kept.push(transition);
            }
        }
        kept
    }
}

fn json_bytes(value: &impl serde::Serialize) -> usize {
    serde_json::to_vec(value).map_or(0, |json| json.len())
}

fn transition(question: &Question, fault: &Fault, rule: Option<usize>) -> Transition {
    let (machine, action) = (question.machine, question.action);
    let (call, expected) = match fault {
        Fault::Withheld(post) => (question.call_to(post), Some(post)),
        _ => (None, question.post()),
    };
    let own_call = call.as_ref().filter(|it| it.0 == action);
    let args = own_call.map_or(&question.args, |it| &it.1);
    let (trace, line) = question.place.line().unwrap_or_default();
    Transition {
        trace: trace.to_owned(),
        line,
        args: machine.name_arguments(action, args),
        pre: machine.name_observation(&question.pre),
        expected: expected.map(|post| machine.name_observation(post)),
        got: fault.got().map(|got| machine.name_observation(got)),
        reads: variables_read(question, fault, rule),
        way: None,
    }
}
