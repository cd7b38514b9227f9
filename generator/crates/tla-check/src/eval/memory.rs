//! Remembers the values of expressions by the fingerprints of their inputs. Neighbouring states
//! differ in few variables, so most of what a search evaluates it has evaluated a moment before.
//! Each expression keeps an account, and is left alone while remembering it does not pay.

use std::cell::{Cell, OnceCell, RefCell};

use super::operands::boolean;
use super::{Env, Goal, Machine, Slot};
use crate::compile::{Inputs, Node};
use crate::error::Result;
use crate::value::{Value, absorb, mix};

/// An expression is evaluated this often before it is looked at.
const WARM_UP: u32 = 48;
/// What an expression may lose before it is left alone, and the most that it may save up, in steps.
const CREDIT: i32 = 4000;
const MAX_CREDIT: i32 = 8 * CREDIT;
/// The steps that a look-up is worth, apart from its inputs, and those that a miss adds.
const LOOK_UP_COST: i32 = 3;
const MISS_COST: i32 = 8;
/// How many evaluations an expression is left alone for at first. Each rest is four times longer.
const FIRST_REST: u32 = 1 << 13;

/// The entries of one expression, at first and at most, and those of all expressions together.
const FEWEST_ENTRIES: usize = 8;
const MOST_ENTRIES: usize = 1 << 9;
const ENTRIES_IN_ALL: usize = 1 << 17;
/// Heavier values are not kept, which bounds the memory.
const MAX_WEIGHT: u32 = 256;
/// How long a chain of arguments that are not yet evaluated may be.
const MAX_HOPS: u32 = 3;

/// What is asked of an expression. Each has its own errors, so each has its own entries.
#[derive(Clone, Copy)]
pub(super) enum Use<'v> {
    Value,
    Guard,
    Contains(&'v Value),
}

/// The part of a node that changes as it is evaluated.
pub(crate) struct Site {
    /// The evaluations left before the memory is consulted again.
    rest: Cell<u32>,
    /// Where the node was last found among the keys of a function.
    pub(super) position: Cell<u32>,
    account: OnceCell<Option<Box<Account>>>,
}

struct Account {
    identity: u64,
    inputs: Inputs,
    credit: Cell<i32>,
    next_rest: Cell<u32>,
    memory: RefCell<Memory>,
}

/// One entry for each slot: a newcomer evicts the one before.
#[derive(Default)]
struct Memory {
    entries: Vec<Entry>,
    insertions: usize,
}

#[derive(Clone)]
struct Entry {
    key: u64,
    /// What the evaluation cost. It is paid again at each use, so that budgets keep their meaning.
    steps: u32,
    /// The steps that a use saves: those that no inner expression would have saved anyway.
    worth: i32,
    value: Value,
}

impl Default for Site {
    fn default() -> Site {
        Site {
            rest: Cell::new(WARM_UP),
            position: Cell::new(0),
            account: OnceCell::new(),
        }
    }
}

impl Clone for Site {
    /// A copy of a node may come to stand in another scope, so it starts afresh.
    fn clone(&self) -> Site {
        Site::default()
    }
}

impl Site {
    /// Counts one evaluation, and says whether it should go through the memory.
    #[inline(always)]
    pub(super) fn is_due(&self) -> bool {
        let rest = self.rest.get().checked_sub(1);
        rest.inspect(|&rest| self.rest.set(rest)).is_none()
    }

    fn book(&self, account: &Account, steps: i32) {
        let cost = LOOK_UP_COST + account.inputs.count() as i32 / 4;
        let mut credit = account.credit.get().saturating_add(steps) - cost;
        if credit < 0 {
            self.rest.set(account.next_rest.get());
            account.next_rest.update(|rest| rest.saturating_mul(4));
            credit = CREDIT;
        }
        account.credit.set(credit.min(MAX_CREDIT));
    }
}

impl Memory {
    #[inline]
    fn get(&self, key: u64) -> Option<Entry> {
        let slot = key as usize & self.entries.len().wrapping_sub(1);
        let entry = self.entries.get(slot)?;
        (entry.key == key && !entry.value.is_unset()).then(|| entry.clone())
    }

    /// `total` counts the entries of all expressions.
    fn insert(&mut self, entry: Entry, total: &Cell<usize>) {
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

impl Machine<'_> {
    /// The result of `work`, which uses the node in this way, from the memory if it is there.
    #[inline(never)]
    pub(super) fn recall(
        &mut self,
        node: &Node,
        env: &Env,
        usage: Use,
        work: impl FnOnce(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        let Some(account) = self.account(node) else {
            node.site.rest.set(u32::MAX);
            return work(self);
        };
        let Some(key) = self.key(account, env, 0) else {
            node.site.book(account, -MISS_COST);
            return work(self);
        };
        let key = match usage {
            Use::Value => key,
            Use::Guard => !key,
            Use::Contains(element) => absorb(key, element.digest()),
        };
        let known = account.memory.borrow().get(key);
        if let Some(Entry {
            steps,
            worth,
            value,
            ..
        }) = known
        {
            node.site.book(account, worth);
            self.saved += i64::from(steps) - i64::from(LOOK_UP_COST);
            self.spend(steps as usize).map_err(|it| it.at(node.span))?;
            return Ok(value);
        }
        node.site.book(account, -MISS_COST);
        let (left, saved) = (self.steps, self.saved);
        let value = work(self)?;
        if let Ok(steps) = u32::try_from(left - self.steps)
            && value.weight() <= MAX_WEIGHT
        {
            let worth = i64::from(steps) - (self.saved - saved);
            let entry = Entry {
                key,
                steps,
                worth: worth.clamp(0, MAX_CREDIT.into()) as i32,
                value: value.clone(),
            };
            account
                .memory
                .borrow_mut()
                .insert(entry, &self.runtime.remembered);
        }
        Ok(value)
    }

    #[inline(never)]
    pub(super) fn recall_truth(
        &mut self,
        node: &Node,
        env: &Env,
        usage: Use,
        work: impl FnOnce(&mut Self) -> Result<bool>,
    ) -> Result<bool> {
        let value = self.recall(node, env, usage, |this| work(this).map(Value::from))?;
        boolean(&value).map_err(|error| error.at(node.span))
    }

    #[inline]
    fn account<'n>(&self, node: &'n Node) -> Option<&'n Account> {
        let open = || {
            Some(Box::new(Account {
                inputs: Inputs::of(node, self.program)?,
                identity: mix(self.runtime.tick()),
                credit: Cell::new(CREDIT),
                next_rest: Cell::new(FIRST_REST),
                memory: RefCell::default(),
            }))
        };
        node.site.account.get_or_init(open).as_deref()
    }

    /// The fingerprint of an expression with its inputs. An argument that has not been evaluated
    /// yet, and may never be, counts as its own expression with that one's inputs.
    fn key(&self, account: &Account, env: &Env, hops: u32) -> Option<u64> {
        // Inside an instance's `ENABLED`, that instance's variables are inputs too.
        if hops > MAX_HOPS || matches!(self.goal, Goal::Enabled(Some(_))) {
            return None;
        }
        let state = self.state();
        let mut key = account.identity;
        let mut add = |digest| key = absorb(key, digest);
        for &variable in &account.inputs.variables {
            add(state.get(variable as usize)?.digest());
        }
        for &place in &account.inputs.values {
            add(env.value(place).digest());
        }
        for &place in &account.inputs.slots {
            add(match env.slot(place) {
                (Slot::Value(value), _) => value.digest(),
                (Slot::Lazy(node, scope, cache), frame) => {
                    match cache.first(self.stamp(node.level)) {
                        Some(value) => value.digest(),
                        None => self.key(self.account(node)?, scope.unwrap_or(frame), hops + 1)?,
                    }
                }
                _ => return None,
            });
        }
        Some(key)
    }
}
