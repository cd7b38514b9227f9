//! Lines up any number of states leaf by leaf, so that a change shows at the entry, field or set
//! member where it happened.

use std::cmp::Reverse;

use crate::Named;
use crate::value::{Value, field_text, join, sorted};

/// Past this many unshared members of one set, look-alikes are no longer paired.
const MOST_PAIRED: usize = 64;

/// One place in a state, with what each of the compared states holds there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaf {
    /// The way to it: `log[2][1].term`; `waiters{}` for a member of a set; and
    /// `net{[to |-> 2, ...]}.term` for a field of members that are otherwise alike.
    pub path: String,
    /// TLA+ text, in the order of the states. It is absent where a state has nothing there.
    pub values: Vec<Option<String>>,
}

impl Leaf {
    /// Whether the states differ here.
    pub fn is_changed(&self) -> bool {
        self.values.windows(2).any(|pair| pair[0] != pair[1])
    }
}

/// Every leaf of the states, changed or not. A part that is the same in all of them is one leaf
/// for each entry, however deep that entry is.
pub fn diff_states(states: &[&Named]) -> Vec<Leaf> {
    let mut names: Vec<&String> = Vec::new();
    for name in states.iter().flat_map(|state| state.keys()) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let mut walk = Walk::default();
    for variable in names {
        let read = |state: &&Named| state.get(variable).map(Value::from);
        let values: Vec<_> = states.iter().map(read).collect();
        let column: Vec<_> = values.iter().map(Option::as_ref).collect();
        walk.descend(variable, &column);
    }
    walk.leaves
}

/// What each state has at one place.
type Across<'a> = Vec<Option<&'a Value>>;

#[derive(Default)]
struct Walk {
    leaves: Vec<Leaf>,
}

impl Walk {
    /// Goes on into a part that differs, and shows any other whole.
    fn visit(&mut self, path: &str, across: &Across) {
        let mut present = across.iter().flatten();
        let first = present.next();
        if present.all(|value| Some(value) == first) {
            self.leaf(path, across);
        } else {
            self.descend(path, across);
        }
    }

    fn descend(&mut self, path: &str, across: &Across) {
        let before = self.leaves.len();
        let present = || across.iter().flatten();
        if present().all(|v| matches!(v, Value::Set(_)))
            || present().all(|v| matches!(v, Value::Function(_)))
        {
            self.members(path, across);
        }
        // Scalars and empty collections have no members, and an empty one is not an absent one.
        let is_empty = |value: &&Value| keys(value).is_empty();
        let hides_a_change = across.contains(&None) && present().any(is_empty);
        if self.leaves.len() == before || hides_a_change {
            self.leaves.truncate(before);
            self.leaf(path, across);
        }
    }

    /// The members of sets, or the entries of functions.
    fn members(&mut self, path: &str, across: &Across) {
        let is_set = matches!(across.iter().flatten().next(), Some(Value::Set(_)));
        let all = sorted(across.iter().flatten().flat_map(|v| keys(v)).collect());
        let holders = |key| across.iter().map(move |v| member((*v)?, key).map(|_| key));
        let mut rows: Vec<Across> = all.into_iter().map(|k| holders(k).collect()).collect();
        pair_look_alikes(&mut rows);
        for row in rows {
            let held = across.iter().zip(&row);
            let held: Across = held.map(|(v, key)| member((*v)?, (*key)?)).collect();
            match sorted(row.iter().flatten().copied().collect())[..] {
                [_] if is_set => self.leaf(&format!("{path}{{}}"), &row),
                [key] => self.visit(&step(path, key), &held),
                _ => self.look_alikes(path, &row, (!is_set).then_some(&held)),
            }
        }
    }

    /// The fields in which paired members differ, under a name made of those that they share.
    fn look_alikes(&mut self, path: &str, row: &Across, counts: Option<&Across>) {
        let Some(Value::Function(fields)) = row.iter().flatten().next() else {
            return;
        };
        let at = |key| -> Across { row.iter().map(|v| member((*v)?, key)).collect() };
        let (shared, differing): (Vec<_>, Vec<_>) = fields
            .iter()
            .partition(|(key, value)| at(key).iter().flatten().all(|v| *v == value));
        let path = format!(
            "{path}{{[{}, ...]}}",
            join(&shared, ", ", |f| field_text(f))
        );
        for (key, _) in differing {
            self.visit(&step(&path, key), &at(key));
        }
        if let Some(counts) = counts.filter(|c| sorted(c.iter().flatten().collect()).len() > 1) {
            self.visit(&path, counts);
        }
    }

    fn leaf(&mut self, path: &str, across: &Across) {
        self.leaves.push(Leaf {
            path: path.to_owned(),
            values: across.iter().map(|v| v.map(Value::to_string)).collect(),
        });
    }
}

/// Merges rows whose members look like one record with a few fields changed. The closest go first,
/// and among equals those of the later states, where the recorded and the spec's state stand.
fn pair_look_alikes(rows: &mut Vec<Across>) {
    let open: Vec<usize> = (0..rows.len())
        .filter(|&i| rows[i].contains(&None))
        .collect();
    if open.len() > MOST_PAIRED {
        return;
    }
    let first_state = |row: &Across| row.iter().position(Option::is_some);
    let mut pairs = Vec::new();
    for (n, &a) in open.iter().enumerate() {
        for &b in &open[..n] {
            if let Some(distance) = distance(&rows[a], &rows[b]) {
                let from = first_state(&rows[a]).min(first_state(&rows[b]));
                pairs.push((distance, Reverse(from), b, a));
            }
        }
    }
    pairs.sort_unstable();
    let mut taken = vec![false; rows.len()];
    for (_, _, kept, merged) in pairs {
        if !taken[kept] && !taken[merged] {
            (taken[kept], taken[merged]) = (true, true);
            for (state, value) in std::mem::take(&mut rows[merged]).into_iter().enumerate() {
                rows[kept][state] = rows[kept][state].or(value);
            }
        }
    }
    rows.retain(|row| !row.is_empty());
}

/// The number of differing fields, for records of one shape that no state holds both of and that
/// agree in at least half of their fields.
fn distance(a: &Across, b: &Across) -> Option<usize> {
    if a.iter().zip(b).any(|(a, b)| a.is_some() && b.is_some()) {
        return None;
    }
    let (a, b) = (a.iter().flatten().next()?, b.iter().flatten().next()?);
    let (Value::Function(left), Value::Function(right)) = (a, b) else {
        return None;
    };
    let is_record = left.iter().all(|(key, _)| key.as_field().is_some());
    let differing = left.iter().zip(right).filter(|(l, r)| l != r).count();
    (is_record && keys(a) == keys(b) && 2 * differing <= left.len()).then_some(differing)
}

fn keys(value: &Value) -> Vec<&Value> {
    match value {
        Value::Set(items) => items.iter().collect(),
        Value::Function(pairs) => pairs.iter().map(|(key, _)| key).collect(),
        _ => Vec::new(),
    }
}

/// A function's value at a key, or a set's member.
fn member<'a>(value: &'a Value, key: &Value) -> Option<&'a Value> {
    match value {
        Value::Set(items) => items.binary_search(key).ok().map(|i| &items[i]),
        Value::Function(pairs) => {
            let found = pairs.binary_search_by(|(k, _)| k.cmp(key));
            found.ok().map(|i| &pairs[i].1)
        }
        _ => None,
    }
}

fn step(path: &str, key: &Value) -> String {
    match key.as_field() {
        Some(field) => format!("{path}.{field}"),
        None => format!("{path}[{key}]"),
    }
}
