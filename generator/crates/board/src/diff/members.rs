//! Sets, bags and queues as lists of members, and which of those a step takes and sends.

use crate::value::Value;

/// A bag with a higher count than this is shown as the function that it is.
const MOST_COPIES: i64 = 64;

/// What a step does to a collection.
#[derive(Default)]
pub(crate) struct Exchange<'a> {
    /// Indices into the members that it had before.
    pub(crate) taken: Vec<usize>,
    pub(crate) sent: Vec<&'a Value>,
}

/// The members of a set, or of a bag of records with each as often as it is there.
pub(crate) fn unordered(value: &Value) -> Option<Vec<&Value>> {
    let pairs = match value {
        Value::Set(items) => return Some(items.iter().collect()),
        Value::Function(pairs) => pairs,
        _ => return None,
    };
    let mut members = Vec::new();
    for (member, count) in pairs {
        match count {
            Value::Integer(count @ 1..=MOST_COPIES) if member.is_record() => {
                members.extend((0..*count).map(|_| member));
            }
            _ => return None,
        }
    }
    Some(members)
}

impl<'a> Exchange<'a> {
    pub(crate) fn of_unordered(before: &[&'a Value], after: &[&'a Value]) -> Self {
        let (mut taken, mut sent) = (Vec::new(), Vec::new());
        // Both are sorted, so one pass finds what only one of them has.
        let mut after = after.iter().copied().peekable();
        for (index, member) in before.iter().enumerate() {
            sent.extend(std::iter::from_fn(|| after.next_if(|new| new < member)));
            if after.next_if_eq(member).is_none() {
                taken.push(index);
            }
        }
        sent.extend(after);
        Self { taken, sent }
    }

    /// The fewest members that leave at the head, so that the rest can have come at the tail.
    pub(crate) fn of_queue(before: &[&'a Value], after: &[&'a Value]) -> Self {
        let leaving = (0..before.len()).find(|&count| after.starts_with(&before[count..]));
        let leaving = leaving.unwrap_or(before.len());
        Self {
            taken: (0..leaving).collect(),
            sent: after[before.len() - leaving..].to_vec(),
        }
    }

    pub(crate) fn size(&self) -> usize {
        self.taken.len() + self.sent.len()
    }
}

/// Whether sequences change as a queue does, where a comparison by position would set each member
/// against an unrelated one. A function on `1..n` is a sequence too, but it keeps its length.
pub(crate) fn moves_as_queue(sequences: &[Vec<&Value>]) -> bool {
    let (before, later) = (&sequences[0], &sequences[1..]);
    let by_position = |after: &Vec<&Value>| {
        let places = 0..before.len().max(after.len());
        places.filter(|&i| before.get(i) != after.get(i)).count()
    };
    let as_queue = |after: &Vec<&Value>| Exchange::of_queue(before, after).size();
    let has_shifted = |after: &Vec<&Value>| {
        let is_shorter_told = as_queue(after) < by_position(after);
        is_shorter_told && (after.len() != before.len() || before[0].is_record())
    };
    later.iter().any(has_shifted)
}

/// In how many fields two messages differ, if one can be an attempt at the other: they have one
/// shape, and agree in at least as many. Fields that neither sets are no sign of that.
pub(crate) fn distance(a: &Value, b: &Value) -> Option<usize> {
    let (Value::Function(left), Value::Function(right)) = (a, b) else {
        return None;
    };
    let has_one_shape =
        a.is_record() && left.iter().map(|it| &it.0).eq(right.iter().map(|it| &it.0));
    let fields = || left.iter().zip(right);
    let differing = fields().filter(|(l, r)| l != r).count();
    let agreeing = fields().filter(|(l, r)| l == r && !is_unset(&l.1)).count();
    (has_one_shape && differing <= agreeing).then_some(differing)
}

fn is_unset(value: &Value) -> bool {
    match value {
        Value::Integer(number) => *number == 0,
        Value::Text(text) => text.is_empty(),
        Value::Word(word) => word == "FALSE",
        Value::Set(items) => items.is_empty(),
        Value::Function(pairs) => pairs.is_empty(),
    }
}
