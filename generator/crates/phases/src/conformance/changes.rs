//! The small changes to one expression that might mend a failing call.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use tla_check::{Sighting, Value};

pub(super) type Set<T> = IndexSet<T, FxBuildHasher>;

/// The most changes that are tried for one expression in one call.
const TRIED: usize = 8;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Change {
    Negate,
    /// Negates only where the truth came about in this way: `<` for `<=` negates at equal integers.
    NegateAt(Value, u32),
    Add(i32),
    /// Gives the value that the right state has where the spec's has the first.
    Write(Value, Value),
}

impl Change {
    /// The changes for an expression that was seen like this. `corrections` are from [`differing_parts`].
    pub(super) fn all(
        sightings: &[Sighting],
        corrections: &Set<(Value, Value)>,
    ) -> impl Iterator<Item = Self> {
        let mut changes = Set::default();
        for Sighting { value, detail, .. } in sightings {
            if value.as_bool().is_some() {
                changes.extend([Self::Negate, Self::NegateAt(value.clone(), *detail)]);
                continue;
            }
            changes.extend(
                value
                    .as_int()
                    .into_iter()
                    .flat_map(|_| [Self::Add(-1), Self::Add(1)]),
            );
            let wanted = corrections.iter().filter(|(got, _)| got == value);
            changes.extend(wanted.map(|(got, wanted)| Self::Write(got.clone(), wanted.clone())));
        }
        changes.into_iter().take(TRIED)
    }

    pub(super) fn apply(&self, Sighting { value, detail, .. }: &Sighting) -> Option<Value> {
        match self {
            Self::NegateAt(truth, way) if truth != value || way != detail => None,
            Self::Negate | Self::NegateAt(..) => Some(Value::from(!value.as_bool()?)),
            Self::Add(amount) => Some(Value::from(value.as_int()?.checked_add(*amount)?)),
            Self::Write(got, wanted) => (got == value).then(|| wanted.clone()),
        }
    }

    /// Whether it puts in a whole collection, which mends a call without saying where it went wrong.
    pub(super) fn is_sweeping(&self) -> bool {
        matches!(self, Self::Write(got, wanted) if got.weight().min(wanted.weight()) > 1)
    }
}

/// Collects each part of `got`, at every level, with the part that `wanted` has in its place.
pub(super) fn differing_parts(got: &Value, wanted: &Value, pairs: &mut Set<(Value, Value)>) {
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
