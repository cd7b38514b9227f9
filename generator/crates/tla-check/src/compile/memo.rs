//! The values that a node remembers, by the fingerprints of its inputs. Each node keeps an account
//! of the steps that this saves, and is left alone while remembering it does not pay.

use std::cell::{Cell, OnceCell, RefCell};

use super::Place;
use crate::value::Value;

/// An expression is evaluated this often before it is looked at.
const WARM_UP: u32 = 48;
/// What an expression may lose before it is left alone, and the most that it may save up, in steps.
const CREDIT: i32 = 4000;
pub(crate) const MAX_CREDIT: i32 = 8 * CREDIT;
/// The steps that a look-up is worth, apart from its inputs, and those that a miss adds.
pub(crate) const LOOK_UP_COST: i32 = 4;
pub(crate) const MISS_COST: i32 = 10;

/// The steps that building a collection is worth, on top of those that it costs.
pub(crate) const ALLOCATION_WORTH: i64 = 6;

/// How many evaluations an expression is left alone for at first. Each rest is four times longer.
const FIRST_REST: u32 = 1 << 13;

/// The entries of one expression, at first and at most, and those of all expressions together.
const FEWEST_ENTRIES: usize = 8;
const MOST_ENTRIES: usize = 1 << 11;
const ENTRIES_IN_ALL: usize = 1 << 17;

/// What the value of an expression depends on.
pub(crate) struct Inputs {
    pub(crate) variables: Box<[u32]>,
    /// The bound names, by their places as seen from the expression.
    pub(crate) values: Box<[Place]>,
    /// The parameters and `LET` names, likewise.
    pub(crate) slots: Box<[Place]>,
}

/// The part of a node that changes as it is evaluated.
pub(crate) struct NodeCache {
    /// The evaluations left before the memory is consulted again.
    pub(crate) rest: Cell<u32>,
    /// Where the node was last found among the keys of a function.
    pub(crate) position: Cell<u32>,
    pub(crate) account: OnceCell<Option<Box<Account>>>,
}

pub(crate) struct Account {
    pub(crate) identity: u64,
    pub(crate) inputs: Inputs,
    credit: Cell<i32>,
    next_rest: Cell<u32>,
    pub(crate) memory: RefCell<Memory>,
}

/// One entry for each slot: a newcomer evicts the one before.
#[derive(Default)]
pub(crate) struct Memory {
    entries: Vec<Entry>,
    insertions: usize,
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) key: u64,
    /// What the evaluation cost. It is paid again at each use, so that budgets keep their meaning.
    pub(crate) steps: u32,
    /// The steps that a use saves: those that no inner expression would have saved anyway.
    pub(crate) worth: i32,
    pub(crate) value: Value,
}

impl Default for NodeCache {
    fn default() -> NodeCache {
        NodeCache {
            rest: Cell::new(WARM_UP),
            position: Cell::new(0),
            account: OnceCell::new(),
        }
    }
}

impl Clone for NodeCache {
    /// A copy of a node may come to stand in another scope, so it starts afresh.
    fn clone(&self) -> NodeCache {
        NodeCache::default()
    }
}

impl NodeCache {
    /// Counts one evaluation, and says whether it should go through the memory.
    #[inline(always)]
    pub(crate) fn is_due(&self) -> bool {
        let rest = self.rest.get().checked_sub(1);
        rest.inspect(|&rest| self.rest.set(rest)).is_none()
    }

    pub(crate) fn book(&self, account: &Account, steps: i32) {
        let mut credit = account.credit.get().saturating_add(steps);
        if credit < 0 {
            self.rest.set(account.next_rest.get());
            account.next_rest.update(|rest| rest.saturating_mul(4));
            credit = CREDIT;
        }
        account.credit.set(credit.min(MAX_CREDIT));
    }
}

impl Account {
    pub(crate) fn new(identity: u64, inputs: Inputs) -> Account {
        Account {
            identity,
            inputs,
            credit: Cell::new(CREDIT),
            next_rest: Cell::new(FIRST_REST),
            memory: RefCell::default(),
        }
    }
}

impl Memory {
    #[inline]
    pub(crate) fn get(&self, key: u64) -> Option<Entry> {
        let slot = key as usize & self.entries.len().wrapping_sub(1);
        let entry = self.entries.get(slot)?;
        (entry.key == key && !entry.value.is_unset()).then(|| entry.clone())
    }

    /// `total` counts the entries of all expressions.
    pub(crate) fn insert(&mut self, entry: Entry, total: &Cell<usize>) {
        let size = self.entries.len();
        let has_room = size < MOST_ENTRIES && total.get() < ENTRIES_IN_ALL;
        if size == 0 || self.insertions >= size / 2 && has_room {
            self.grow();
            total.update(|total| total + self.entries.len() - size);
        }
        self.insertions = self.insertions.saturating_add(1);
        let slot = entry.key as usize & (self.entries.len() - 1);
        self.entries[slot] = entry;
    }

    /// Each entry is copied to both slots that its key may now have.
    #[cold]
    fn grow(&mut self) {
        let vacant = Entry {
            key: 0,
            steps: 0,
            worth: 0,
            value: Value::UNSET,
        };
        match self.entries.len() {
            0 => self.entries.resize(FEWEST_ENTRIES, vacant),
            _ => self.entries.extend_from_within(..),
        }
    }
}
