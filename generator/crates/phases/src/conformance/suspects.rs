//! Finds the expressions that are most likely to be at fault in failing calls.
//!
//! Each call is evaluated again under watch, with one expression changed at a time. An expression
//! whose change mends the call either wrote the wrong value or chose the way to it. Of those, the
//! likeliest is mended by one change in every failing call, breaks no passing call by it, and does
//! in failing calls what it seldom does in passing ones. For `a < b` where the code has `a <= b`,
//! that is the comparison: it mends all if negated at equal integers, which no passing call has.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use tla_check::{Point, Role, Sighting, Watch, Watcher};
use tla_syntax::Span;

use super::answers::{Fault, fault};
use super::changes::{Change, Set, differing_parts};
use super::questions::Question;
use crate::machine::Machine;
use crate::reads;

/// How many failing calls are mended, how many are counted, and how many passing ones are tried
/// under a change.
const MENDED: usize = 4;
const COUNTED: usize = 24;
const RETRIED: usize = 8;
/// Evaluation steps for one finding.
const STEPS: u64 = 6_000_000;

type Map<K, V> = IndexMap<K, V, FxBuildHasher>;

pub(super) struct Suspect {
    pub(super) span: Span,
    /// Whether it is a condition that mends every call which was tried.
    pub(super) decides: bool,
    /// Whether anything speaks against it, beyond having been evaluated in the failing calls.
    is_implicated: bool,
    score: f64,
}

/// What is known about one watched expression.
#[derive(Default)]
struct Record<'a> {
    /// The failing calls that some change of it mends, and those that each change does.
    mended: usize,
    changes: Map<Change, usize>,
    /// For each of its outcomes, the failing and the passing calls that had it.
    outcomes: Map<(Option<bool>, u32), (usize, usize)>,
    passing: Vec<&'a Question<'a>>,
    /// The order in which a failing call first finished it.
    order: usize,
}

/// The suspects for calls that fail in one way, the likeliest first. `own` are the passing calls of
/// their action, and `others` those of the other actions, which clear the helpers that all share.
pub(super) fn rank<'a>(
    failing: &[&(&'a Question<'a>, Fault)],
    own: &[&'a Question<'a>],
    others: &[&'a Question<'a>],
) -> Vec<Suspect> {
    let asked = failing[0].0.machine;
    let Ok(mut machine) = asked.again() else {
        return Vec::new();
    };
    let watcher = machine.watch(Watch::ConditionsAndValues);
    let mut inquiry = Inquiry {
        machine: &machine,
        points: watcher.points(),
        watcher,
        records: Map::default(),
    };
    let is_here = |question: &Question| std::ptr::eq(question.machine, asked);
    let failing: Vec<_> = failing.iter().filter(|it| is_here(it.0)).collect();
    let counted = spread(&failing, COUNTED)
        .inspect(|it| inquiry.count(it.0, true))
        .count();
    for passing in [own, others] {
        let passing: Vec<_> = passing.iter().filter(|it| is_here(it)).collect();
        spread(&passing, 2 * COUNTED).for_each(|question| inquiry.count(question, false));
    }
    let tried = spread(&failing, MENDED)
        .inspect(|(question, fault)| inquiry.mend(question, fault))
        .count();

    let records = inquiry
        .records
        .iter()
        .filter(|(point, _)| inquiry.points[**point as usize].role != Role::Guards);
    let mut suspects: Vec<_> = records
        .map(|(&point, record)| inquiry.weigh(point, record, counted, tried))
        .collect();
    if suspects.iter().any(|it| it.is_implicated) {
        suspects.retain(|it| it.is_implicated);
    }
    suspects.sort_by(|left, right| right.score.total_cmp(&left.score));
    suspects
}

/// Up to `count` of the items, evenly apart.
fn spread<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(count).max(1))
}

struct Inquiry<'a> {
    machine: &'a Machine<'a>,
    watcher: Rc<Watcher>,
    points: Vec<Point>,
    records: Map<u32, Record<'a>>,
}

impl<'a> Inquiry<'a> {
    fn passes(&self, question: &Question) -> bool {
        self.watcher.take();
        self.machine.spent() < STEPS && matches!(fault(question, self.machine), Ok(None))
    }

    fn passes_with(&self, question: &Question, point: u32, change: &Change) -> bool {
        let change = change.clone();
        self.watcher.replace(Some(Box::new(move |it| {
            (it.point == point).then(|| change.apply(it))?
        })));
        let passes = self.passes(question);
        self.watcher.replace(None);
        passes
    }

    fn sightings(&self, question: &Question) -> Map<u32, Vec<Sighting>> {
        self.passes(question);
        let mut by_point = Map::<_, Vec<_>>::default();
        for sighting in Set::from_iter(self.watcher.take()) {
            by_point.entry(sighting.point).or_default().push(sighting);
        }
        by_point
    }

    fn count(&mut self, question: &'a Question<'a>, is_failing: bool) {
        for (order, (point, sightings)) in self.sightings(question).into_iter().enumerate() {
            let outcomes =
                Set::from_iter(sightings.iter().map(|it| (it.value.as_bool(), it.detail)));
            if is_failing {
                let record = self.records.entry(point).or_insert_with(|| Record {
                    order,
                    ..Record::default()
                });
                outcomes
                    .into_iter()
                    .for_each(|it| record.outcomes.entry(it).or_default().0 += 1);
            } else if let Some(record) = self.records.get_mut(&point) {
                record.passing.push(question);
                let shared = record
                    .outcomes
                    .iter_mut()
                    .filter(|(it, _)| outcomes.contains(*it));
                shared.for_each(|(_, counts)| counts.1 += 1);
            }
        }
    }

    fn mend(&mut self, question: &Question, fault: &Fault) {
        let (mut corrections, mut wrong) = (Set::default(), Vec::new());
        let (subject, spec) = (self.machine.subject, &self.machine.subject.spec);
        if let Some((got, wanted)) = fault.got().zip(question.post()) {
            for (at, name) in subject.task.contract().variables.keys().enumerate() {
                differing_parts(&got[at], &wanted[at], &mut corrections);
                wrong.extend((got[at] != wanted[at]).then_some(name));
            }
        }
        for (point, sightings) in self.sightings(question) {
            let Point { span, role } = self.points[point as usize];
            let changes = Change::all(&sightings, &corrections)
                .filter(|_| !matches!(role, Role::Guards | Role::Assignment));
            let mending: Vec<_> = changes
                .filter(|it| self.passes_with(question, point, it))
                .collect();
            let assigns_wrongly = role == Role::Assignment
                && !wrong.is_empty()
                && reads::at(spec, span)
                    .flat_map(|it| reads::written(spec, it))
                    .any(|at| wrong.contains(&&spec.variables[at].name));
            let record = self.records.entry(point).or_default();
            record.mended += usize::from(assigns_wrongly || !mending.is_empty());
            mending
                .into_iter()
                .for_each(|it| *record.changes.entry(it).or_default() += 1);
        }
    }

    /// `counted` and `tried` are the numbers of failing calls that were counted and mended.
    fn weigh(&self, point: u32, record: &Record, counted: usize, tried: usize) -> Suspect {
        let Point { span, role } = self.points[point as usize];
        let text = self.machine.subject.spec.sources.text(span);
        let share = |calls: usize| calls as f64 / tried as f64;
        // Ochiai's measure of how much more an outcome figures in failing calls than in passing ones.
        let ochiai = |&(failed, passed): &(usize, usize)| {
            failed as f64 / ((counted * (failed + passed)) as f64).sqrt()
        };
        let contrast = record.outcomes.values().map(ochiai).fold(0.0, f64::max);
        let repair = |(change, &mended): (&Change, &usize)| {
            let retried = spread(&record.passing, RETRIED);
            let (kept, all) = retried.fold((1.0, 1.0), |(kept, all), it| {
                (
                    kept + f64::from(self.passes_with(it, point, change)),
                    all + 1.0,
                )
            });
            share(mended) * (0.3 + 0.7 * (kept / all) * (kept / all))
        };
        let precise = record.changes.iter().filter(|(it, _)| !it.is_sweeping());
        let best_repair = precise.map(repair).reduce(f64::max);
        // A condition that cannot vary, or an update that changes nothing, stands in for something.
        let is_placeholder =
            text == "@" || ["TRUE", "FALSE"].contains(&text) && role == Role::Condition;
        // A value passes through many expressions. The first to have it, and the smallest, made it.
        let detour =
            0.03 * text.lines().count().min(6) as f64 + 0.0002 * record.order.min(200) as f64;
        let mending = share(record.mended) * if best_repair.is_some() { 1.5 } else { 1.0 };
        Suspect {
            span,
            is_implicated: record.mended > 0 || is_placeholder,
            decides: role != Role::Value && best_repair.is_some() && record.mended == tried,
            score: mending
                + best_repair.unwrap_or(0.0)
                + 1.0 * contrast
                + 0.8 * f64::from(is_placeholder)
                - detour,
        }
    }
}
