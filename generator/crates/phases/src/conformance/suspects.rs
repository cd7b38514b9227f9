//! Finds the expressions that are most likely to be at fault in failing calls.
//!
//! Each call is evaluated again under watch. Every expression that it used is then given another
//! value in turn: the opposite truth, a neighbouring integer, or the value that the recording has
//! where the spec wrote this one. One that thereby mends the call either wrote the wrong value or
//! chose the way to it. Of those, the likeliest does in failing calls what it seldom does in passing ones.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashSet};
use tla_check::{Point, Role, Sighting, Value, Watch, Watcher};
use tla_syntax::Span;

use super::answers::{Fault, fault};
use super::questions::Question;
use crate::machine::Machine;
use crate::reads;

/// How many failing calls are mended, and how many failing and passing ones are counted.
const MENDED: usize = 4;
const COUNTED: usize = 24;
/// The most values of one expression in one call that are changed.
const VALUES: usize = 3;
/// Evaluation steps for one finding.
const STEPS: u64 = 3_000_000;

type Set<T> = IndexSet<T, FxBuildHasher>;

/// What is known about one watched expression.
#[derive(Default)]
struct Record {
    /// The calls that another value of it mends, and those where that is the value which is wanted.
    mended: usize,
    wrote: usize,
    /// For each of its outcomes, the failing and the passing calls that had it.
    outcomes: IndexMap<(Option<bool>, u32), (usize, usize), FxBuildHasher>,
    /// The order in which a failing call first finished it.
    order: usize,
}

/// The suspects for calls that fail in one way, the likeliest first.
pub(super) fn rank(failing: &[&(&Question, Fault)], passing: &[&Question]) -> Vec<Span> {
    let own = failing[0].0.machine;
    let Ok(mut machine) = own.again() else {
        return Vec::new();
    };
    let watcher = machine.watch(Watch::ConditionsAndValues);
    let mut inquiry = Inquiry {
        machine: &machine,
        points: watcher.points(),
        watcher,
        records: IndexMap::default(),
    };
    let is_here = |question: &Question| std::ptr::eq(question.machine, own);
    let failing: Vec<_> = failing.iter().filter(|it| is_here(it.0)).collect();
    let passing: Vec<_> = passing.iter().filter(|it| is_here(it)).collect();
    let counted = spread(&failing, COUNTED)
        .map(|it| inquiry.count(it.0, true))
        .count();
    let mended = spread(&failing, MENDED)
        .map(|(question, fault)| inquiry.mend(question, fault))
        .count();
    spread(&passing, 2 * COUNTED).for_each(|question| inquiry.count(question, false));

    let score = |(point, record): (&u32, &Record)| {
        // Ochiai's measure of how much more the outcome figures in failing calls.
        let ochiai = |&(failed, passed): &(usize, usize)| {
            failed as f64 / ((counted * (failed + passed)) as f64).sqrt()
        };
        let contrast = record.outcomes.values().map(ochiai).fold(0.0, f64::max);
        let share = |calls: usize| calls as f64 / mended as f64;
        let Point { span, .. } = inquiry.points[*point as usize];
        let lines = own.subject.spec.sources.text(span).lines().count();
        // A value passes through many expressions. The first to have it, and the smallest, made it.
        let detour = 0.03 * lines.min(6) as f64 + 0.0002 * record.order.min(200) as f64;
        (
            2.0 * share(record.mended) + 0.1 * share(record.wrote) + contrast - detour,
            span,
        )
    };
    let is_suspect =
        |(point, _): &(&u32, &Record)| inquiry.points[**point as usize].role != Role::Guards;
    let mut ranked: Vec<_> = inquiry
        .records
        .iter()
        .filter(is_suspect)
        .map(score)
        .collect();
    ranked.sort_by(|left, right| right.0.total_cmp(&left.0));
    ranked.into_iter().map(|(_, span)| span).collect()
}

/// Up to `count` of the items, evenly apart.
fn spread<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(count).max(1))
}

struct Inquiry<'a> {
    machine: &'a Machine<'a>,
    watcher: Rc<Watcher>,
    points: Vec<Point>,
    records: IndexMap<u32, Record, FxBuildHasher>,
}

impl Inquiry<'_> {
    fn passes(&self, question: &Question) -> bool {
        self.watcher.take();
        self.machine.spent() < STEPS && matches!(fault(question, self.machine), Ok(None))
    }

    fn sightings(&self, question: &Question) -> Set<Sighting> {
        self.passes(question);
        self.watcher.take().into_iter().collect()
    }

    fn count(&mut self, question: &Question, is_failing: bool) {
        let sightings = self.sightings(question);
        let outcomes = sightings
            .iter()
            .map(|it| (it.point, (it.value.as_bool(), it.detail)));
        for (order, (point, outcome)) in outcomes.collect::<Set<_>>().into_iter().enumerate() {
            if is_failing {
                let record = self.records.entry(point).or_insert_with(|| Record {
                    order,
                    ..Record::default()
                });
                record.outcomes.entry(outcome).or_default().0 += 1;
            } else if let Some(counts) = self
                .records
                .get_mut(&point)
                .and_then(|it| it.outcomes.get_mut(&outcome))
            {
                counts.1 += 1;
            }
        }
    }

    fn mend(&mut self, question: &Question, fault: &Fault) {
        let (mut corrections, mut left_as_is) = (Set::default(), Vec::new());
        if let Some((got, wanted)) = fault.got().zip(question.post()) {
            let names = self.machine.subject.task.contract().variables.keys();
            for (at, name) in names.enumerate().filter(|&(at, _)| got[at] != wanted[at]) {
                differing_parts(&got[at], &wanted[at], &mut corrections);
                left_as_is.extend((got[at] == question.pre[at]).then_some(name));
            }
        }
        let mut by_point: IndexMap<_, Vec<_>, FxBuildHasher> = IndexMap::default();
        for sighting in self.sightings(question) {
            by_point.entry(sighting.point).or_default().push(sighting);
        }
        for (point, sightings) in by_point {
            let Point { span, role } = self.points[point as usize];
            let (wrote, mends) = match role {
                Role::Guards => continue,
                Role::Unchanged => {
                    let spec = &self.machine.subject.spec;
                    let kept = reads::names(spec, reads::at(spec, span));
                    (false, left_as_is.iter().any(|name| kept.contains(name)))
                }
                _ => {
                    let wanted = |it: &Sighting| {
                        corrections
                            .iter()
                            .filter(|(got, _)| *got == it.value)
                            .map(|(_, wanted)| wanted.clone())
                            .collect()
                    };
                    let wrote = self.any_mends(question, &sightings, wanted);
                    (
                        wrote,
                        wrote || self.any_mends(question, &sightings, |it| neighbours(&it.value)),
                    )
                }
            };
            let record = self.records.entry(point).or_default();
            record.wrote += usize::from(wrote);
            record.mended += usize::from(mends);
        }
    }

    fn any_mends(
        &self,
        question: &Question,
        sightings: &[Sighting],
        others: impl Fn(&Sighting) -> Vec<Value>,
    ) -> bool {
        let mut replacements = sightings
            .iter()
            .flat_map(|it| others(it).into_iter().map(|other| (it.clone(), other)))
            .take(2 * VALUES);
        let mends = replacements.any(|replacement| {
            self.watcher.replace(Some(replacement));
            self.passes(question)
        });
        self.watcher.replace(None);
        mends
    }
}

fn neighbours(value: &Value) -> Vec<Value> {
    let opposite = value.as_bool().map(|truth| Value::from(!truth));
    let near = value
        .as_int()
        .into_iter()
        .flat_map(|it| [it.saturating_sub(1), it.saturating_add(1)]);
    near.map(Value::from).chain(opposite).collect()
}

/// Collects each part of `got`, at every level, with the part that `wanted` has in its place.
fn differing_parts(got: &Value, wanted: &Value, pairs: &mut Set<(Value, Value)>) {
    if got == wanted || pairs.len() > 100 || !pairs.insert((got.clone(), wanted.clone())) {
        return;
    }
    if let Some((left, right)) = got.as_set().zip(wanted.as_set()) {
        let lacking = |these: &[Value], those: &[Value]| {
            let those: FxHashSet<_> = those.iter().collect();
            Vec::from_iter(these.iter().filter(|it| !those.contains(it)).cloned())
        };
        // Both sets are sorted, so members that differ in one field mostly line up.
        for (got, wanted) in lacking(left, right).iter().zip(&lacking(right, left)) {
            differing_parts(got, wanted, pairs);
        }
    }
    for (key, part) in got.entries().unwrap_or_default() {
        wanted
            .get(&key)
            .inspect(|wanted| differing_parts(&part, wanted, pairs));
    }
}
