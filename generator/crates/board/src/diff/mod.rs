//! Lines up a state and those that may follow it, leaf by leaf, so that a change shows at the entry,
//! field or member where it happened.

mod leaf;
pub(crate) mod members;

pub use leaf::{Leaf, LeafKind};
use members::{Exchange, distance, moves_as_queue, unordered};

use crate::value::{Value, field_text, join, sorted};
use crate::{Channel, Named};

/// Past this many messages sent in one step, attempts are no longer paired.
const MOST_PAIRED: usize = 64;

/// Every leaf of the states, changed or not. The first state is the one before a step, and each
/// other is an outcome of that step: the recorded one, then the spec's. A part that is the same in
/// all of them is one leaf for each entry, however deep that entry is. What enters or leaves one of
/// the `channels` is a message, whatever its shape. Without any channels, each record is one.
pub fn diff_states(states: &[&Named], channels: &[Channel]) -> Vec<Leaf> {
    let mut names: Vec<&String> = Vec::new();
    for name in states.iter().flat_map(|state| state.keys()) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let mut walk = Walk {
        leaves: Vec::new(),
        records_are_messages: channels.is_empty(),
    };
    for variable in names {
        let read = |state: &&Named| state.get(variable).map(Value::from);
        let values: Vec<_> = states.iter().map(read).collect();
        let column: Vec<_> = values.iter().map(Option::as_ref).collect();
        let channel = channels.iter().find(|it| it.variable == *variable);
        walk.descend(variable, &column, channel.map(|it| it.indices.len()));
    }
    walk.leaves
}

/// What each state has at one place.
type Across<'a> = Vec<Option<&'a Value>>;

/// In a channel, how many more indices lead to its messages.
type ChannelDepth = Option<usize>;

struct Walk {
    leaves: Vec<Leaf>,
    records_are_messages: bool,
}

impl Walk {
    /// Goes on into a part that differs, and shows any other whole.
    fn visit(&mut self, path: &str, across: &Across, channel: ChannelDepth) {
        let mut present = across.iter().flatten();
        let first = present.next();
        if present.all(|value| Some(value) == first) {
            self.leaf(path, across, LeafKind::Value);
        } else {
            self.descend(path, across, channel);
        }
    }

    fn descend(&mut self, path: &str, across: &Across, channel: ChannelDepth) {
        let is_channel = channel == Some(0);
        let before = self.leaves.len();
        let present = || across.iter().flatten();
        let are_functions = present().all(|value| matches!(value, Value::Function(_)));
        if are_functions || present().all(|value| matches!(value, Value::Set(_))) {
            if let Some(lists) = lists(across, unordered) {
                self.members(path, &lists, false, is_channel);
            } else if let Some(lists) =
                lists(across, Value::as_sequence).filter(|it| is_channel || moves_as_queue(it))
            {
                self.members(path, &lists, true, is_channel);
            } else {
                self.entries(path, across, channel.and_then(|it| it.checked_sub(1)));
            }
        }
        // Scalars and empty collections have no members, and an empty one is not an absent one.
        let is_empty = |value: &&Value| unordered(value).is_some_and(|members| members.is_empty());
        let hides_a_change = across.contains(&None) && present().any(is_empty);
        if self.leaves.len() == before || hides_a_change {
            self.leaves.truncate(before);
            self.leaf(path, across, LeafKind::Value);
        }
    }

    fn entries(&mut self, path: &str, across: &Across, channel: ChannelDepth) {
        let pairs = across.iter().flatten().flat_map(|value| value.pairs());
        for key in sorted(pairs.map(|(key, _)| key).collect()) {
            self.visit(&step(path, key), &at(across, key), channel);
        }
    }

    /// Those that were there before, then those that came.
    fn members(&mut self, path: &str, lists: &[Vec<&Value>], is_queue: bool, is_channel: bool) {
        let exchange = |after: &Vec<_>| match is_queue {
            true => Exchange::of_queue(&lists[0], after),
            false => Exchange::of_unordered(&lists[0], after),
        };
        let exchanges = Vec::from_iter(lists.iter().map(exchange));
        for (index, &member) in lists[0].iter().enumerate() {
            let stays = |it: &Exchange| it.taken.binary_search(&index).is_err().then_some(member);
            self.member(path, &exchanges.iter().map(stays).collect(), is_channel);
        }
        let mut rows = sent_rows(&exchanges, is_queue);
        if lists.len() == 3 && rows.len() <= MOST_PAIRED {
            pair_attempts(&mut rows);
        }
        for row in rows {
            match row[..] {
                [_, Some(recorded), Some(attempt)] if recorded != attempt => {
                    self.attempts(path, recorded, &row)
                }
                _ => self.member(path, &row, is_channel),
            }
        }
    }

    fn member(&mut self, path: &str, row: &Across, is_channel: bool) {
        let is_record = row.iter().flatten().any(|member| member.is_record());
        let kind = if is_channel || (is_record && self.records_are_messages) {
            LeafKind::Message
        } else {
            LeafKind::Member
        };
        self.leaf(&format!("{path}{{}}"), row, kind);
    }

    /// The fields in which two attempts at a message differ, under a name made of the others.
    fn attempts(&mut self, path: &str, recorded: &Value, row: &Across) {
        let is_shared =
            |(key, value): &&(Value, Value)| at(row, key).iter().flatten().all(|it| *it == value);
        let (shared, differing): (Vec<_>, Vec<_>) = recorded.pairs().iter().partition(is_shared);
        let path = format!(
            "{path}{{[{}, ...]}}",
            join(&shared, ", ", |field| field_text(field))
        );
        for (key, _) in differing {
            self.leaf(&step(&path, key), &at(row, key), LeafKind::SentField);
        }
    }

    fn leaf(&mut self, path: &str, across: &Across, kind: LeafKind) {
        self.leaves.push(Leaf {
            path: path.to_owned(),
            values: across.iter().map(|v| v.map(Value::to_string)).collect(),
            kind,
        });
    }
}

/// The members in each state, if `read` finds them in all that have a value.
fn lists<'a>(
    across: &Across<'a>,
    read: fn(&Value) -> Option<Vec<&Value>>,
) -> Option<Vec<Vec<&'a Value>>> {
    across
        .iter()
        .map(|value| value.map_or(Some(Vec::new()), read))
        .collect()
}

/// One row for each member that a state was sent. States that were sent the same share a row, in a
/// queue only if it came at the same place.
fn sent_rows<'a>(exchanges: &[Exchange<'a>], is_queue: bool) -> Vec<Across<'a>> {
    let mut sent = Vec::new();
    for (state, exchange) in exchanges.iter().enumerate() {
        for (place, &member) in exchange.sent.iter().enumerate() {
            let copy = exchange.sent[..place]
                .iter()
                .rev()
                .take_while(|it| **it == member)
                .count();
            sent.push(((if is_queue { place } else { 0 }, member, copy), state));
        }
    }
    sent.sort_unstable();
    let row = |same: &[((usize, &'a Value, usize), usize)]| {
        let mut row = vec![None; exchanges.len()];
        for &((_, member, _), state) in same {
            row[state] = Some(member);
        }
        row
    };
    sent.chunk_by(|a, b| a.0 == b.0).map(row).collect()
}

/// Puts each message that only the spec sent beside the nearest that only the real code did.
fn pair_attempts(rows: &mut Vec<Across>) {
    let mut pairs = Vec::new();
    for (kept, recorded) in rows.iter().enumerate() {
        for (merged, attempt) in rows.iter().enumerate() {
            if let ([_, Some(recorded), None], [_, None, Some(attempt)]) =
                (&recorded[..], &attempt[..])
            {
                // Equal ones stand at different places of a queue, which must stay in sight.
                let distance = distance(recorded, attempt).filter(|fields| *fields > 0);
                pairs.extend(distance.map(|fields| (fields, kept, merged)));
            }
        }
    }
    pairs.sort_unstable();
    for (_, kept, merged) in pairs {
        if rows[kept][2].is_none() {
            rows[kept][2] = rows[merged][2].take();
        }
    }
    rows.retain(|row| row.iter().any(Option::is_some));
}

fn at<'a>(across: &Across<'a>, key: &Value) -> Across<'a> {
    across.iter().map(|value| (*value)?.get(key)).collect()
}

fn step(path: &str, key: &Value) -> String {
    match key.as_field() {
        Some(field) => format!("{path}.{field}"),
        None => format!("{path}[{key}]"),
    }
}
