//! Evaluates a watched expression, and tells its watcher.

use super::{Env, Machine};
use crate::compile::{Node, Op, Sighting, Watcher};
use crate::error::Result;
use crate::value::Value;

/// The steps for an operand that its junction does not need. It may not end, as in `n = 0 \/ F(n - 1)`.
const STEPS_AHEAD: u64 = 2_000;
const MOST_SIGHTINGS: usize = 20_000;

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn watched(
        &mut self,
        point: u32,
        watcher: &Watcher,
        node: &Node,
        env: &Env,
    ) -> Result<Value> {
        let (value, detail) = match node.op {
            Op::And | Op::Or if watcher.looks_ahead && !watcher.is_looking_ahead.get() => {
                self.junction(watcher, node, env)?
            }
            _ => (self.eval(node, env)?, self.margin(node, env).unwrap_or(0)),
        };
        let sighting = Sighting {
            point,
            value,
            detail,
        };
        let replaced = watcher
            .replacement
            .borrow()
            .as_ref()
            .and_then(|replace| replace(&sighting));
        let value = replaced.unwrap_or_else(|| sighting.value.clone());
        let mut sightings = watcher.sightings.borrow_mut();
        if (watcher.sees_ahead || !watcher.is_looking_ahead.get())
            && sightings.len() < MOST_SIGHTINGS
        {
            sightings.push(sighting);
        }
        Ok(value)
    }

    /// The truth of a junction, and that of each operand as one digit: false, true or unknown.
    fn junction(&mut self, watcher: &Watcher, node: &Node, env: &Env) -> Result<(Value, u32)> {
        let decisive = matches!(node.op, Op::Or);
        let (mut is_decided, mut digits) = (false, 0u32);
        for operand in node.args.iter() {
            let truth = match is_decided {
                true => self.look_ahead(watcher, operand, env),
                false => Some(self.truth(operand, env)?),
            };
            is_decided |= truth == Some(decisive);
            digits = digits
                .wrapping_mul(3)
                .wrapping_add(truth.map_or(2, u32::from));
        }
        Ok((Value::from(is_decided == decisive), digits))
    }

    fn look_ahead(&mut self, watcher: &Watcher, operand: &Node, env: &Env) -> Option<bool> {
        let kept = self.steps.saturating_sub(STEPS_AHEAD);
        self.steps -= kept;
        watcher.is_looking_ahead.set(true);
        let truth = self.truth(operand, env).ok();
        watcher.is_looking_ahead.set(false);
        self.steps += kept;
        truth
    }

    /// For a comparison of integers, 1 to 5 as the left is far below, just below, at, just above or
    /// far above the right.
    fn margin(&mut self, node: &Node, env: &Env) -> Option<u32> {
        let [left, right] = &*node.args else {
            return None;
        };
        let is_of_integers = match node.op {
            Op::Less | Op::AtMost | Op::Greater | Op::AtLeast => true,
            Op::Equal | Op::NotEqual => self
                .peek_integer(left, env)
                .or(self.peek_integer(right, env))
                .is_some(),
            _ => false,
        };
        let mut integer = |side| is_of_integers.then(|| self.eval(side, env).ok()?.as_int())?;
        let difference = integer(left)?.saturating_sub(integer(right)?);
        Some((difference.clamp(-2, 2) + 3) as u32)
    }
}
