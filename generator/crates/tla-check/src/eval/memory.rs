//! Remembers the values of expressions by the fingerprints of their inputs. Neighbouring states
//! differ in few variables, so most of what a search evaluates it has evaluated a moment before.

use super::operands::boolean;
use super::{Env, Goal, Machine, Slot};
use crate::compile::memo::{Account, Entry, LOOK_UP_COST, MAX_CREDIT, MISS_COST};
use crate::compile::{Inputs, Node, Op};
use crate::error::Result;
use crate::value::{Value, absorb, mix};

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
        // A name has a cache of its own, and its expression has a memory.
        let Some(account) = self
            .account(node)
            .filter(|_| !matches!((&node.op, usage), (Op::Slot(_), Use::Value)))
        else {
            node.cache.rest.set(u32::MAX);
            return work(self);
        };
        let mut inputs = 0;
        let key = self.key(account, env, 0, &mut inputs);
        let book = |steps| node.cache.book(account, steps - LOOK_UP_COST - inputs / 2);
        let Some(key) = key else {
            book(-MISS_COST);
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
            book(worth);
            self.saved += i64::from(steps) - i64::from(LOOK_UP_COST);
            self.spend(steps as usize).map_err(|it| it.at(node.span))?;
            return Ok(value);
        }
        book(-MISS_COST);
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
            let inputs = Inputs::of(node, self.program)?;
            Some(Box::new(Account::new(mix(self.runtime.tick()), inputs)))
        };
        node.cache.account.get_or_init(open).as_deref()
    }

    /// The fingerprint of an expression with its inputs. An argument that has not been evaluated
    /// yet, and may never be, counts as its own expression with that one's inputs.
    /// `inputs` counts all that are read.
    fn key(&self, account: &Account, env: &Env, hops: u32, inputs: &mut i32) -> Option<u64> {
        // Inside an instance's `ENABLED`, the next values of its variables are inputs too.
        if hops > MAX_HOPS || self.primed && matches!(self.goal, Goal::Enabled(Some(_))) {
            return None;
        }
        *inputs += account.inputs.count() as i32;
        let mut key = account.identity;
        let mut add = |digest| key = absorb(key, digest);
        let variables = account.inputs.variables.iter().copied();
        match self.primed {
            true => variables.for_each(|it| add(self.next.get(it).map_or(0, Value::digest))),
            false => {
                variables.for_each(|it| add(self.current.get(it as usize).map_or(0, Value::digest)))
            }
        }
        for &place in &account.inputs.values {
            add(env.value(place).digest());
        }
        for &place in &account.inputs.slots {
            add(match env.slot(place) {
                (Slot::Value(value), _) => value.digest(),
                (Slot::Lazy(node, scope, cache), frame) => {
                    let stamp = self.stamp(node.level);
                    match (cache.first(stamp), cache.key.get()) {
                        (Some(value), _) => value.digest(),
                        (None, (then, key)) if then == stamp => key,
                        _ => {
                            let key = self.key(
                                self.account(node)?,
                                scope.unwrap_or(frame),
                                hops + 1,
                                inputs,
                            )?;
                            cache.key.set((stamp, key));
                            key
                        }
                    }
                }
                _ => return None,
            });
        }
        Some(key)
    }
}
