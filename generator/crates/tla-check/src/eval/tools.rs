//! The operators that talk to the checker: assertions, printing and random choices.
//! A random choice depends only on the state, so that every run gives the same result.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::elements::Elements;
use super::operands::{expected, set};
use super::scopes::is_indirect;
use super::{Env, Machine, Parts, check_count};
use crate::compile::{Node, Op, Tool};
use crate::error::{Error, Result};
use crate::limits::{MAX_PRINTED_BYTES, MAX_PRINTED_LINES};
use crate::random::Random;
use crate::value::{Value, fingerprint_of, mix};

/// A sample is taken from the list of a set's elements, up to this many.
const LISTED_FOR_SAMPLES: u64 = 1 << 16;

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn tool(&mut self, tool: Tool, args: &[Node], env: &Env) -> Result<Value> {
        let yes = Value::from(true);
        match tool {
            Tool::Identity => self.eval(&args[0], env),
            Tool::Assert => {
                // As in TLC, a fault in the message shows even if the assertion holds.
                let (holds, message) = (self.truth(&args[0], env)?, self.part(&args[1], env)?);
                if holds {
                    return Ok(yes);
                }
                let message = message.abridged();
                Err(Error::fault(format!("an assertion failed: {message}")))
            }
            Tool::AssertEq => self
                .part(&args[0], env)?
                .equals(&self.part(&args[1], env)?)
                .map(Value::from),
            Tool::AssertError => match self.eval(&args[1], env) {
                Ok(_) => Ok(Value::from(false)),
                Err(error) if !error.is_invalid() => Err(error),
                Err(_) => Err(Error::unsupported(
                    "`AssertError`, which matches TLC's own messages",
                )),
            },
            Tool::Print | Tool::PrintT => {
                let values = self.parts(args, env)?;
                self.print(&values)?;
                Ok(values.get(1).cloned().unwrap_or(yes))
            }
            Tool::ToString => {
                let text = self.text_of(&args[0], env)?;
                self.string(&text)
            }
            Tool::ModelValue => {
                let name = self.part(&args[0], env)?;
                let text = name.as_str().ok_or_else(|| expected("a string", &name))?;
                Ok(self.program.symbols.model_value(text))
            }
            Tool::Get | Tool::GetOrDefault => self.register(args, env),
            Tool::Set => self.set_register(args, env).map(|()| yes),
            Tool::Cache => self.cached(args, env),
            Tool::RandomElement => {
                let elements = self.elements(&args[0], env).map_err(Error::enumerated)?;
                match elements.total() {
                    0 => Err(Error::fault("the empty set has no random element")),
                    _ => Ok(elements.draw(&mut self.random())),
                }
            }
            Tool::RandomSubset => {
                let size = usize::try_from(self.integer(&args[0], env)?).unwrap_or(0);
                let elements = self.elements(&args[1], env).map_err(Error::enumerated)?;
                self.random_subset(size, elements)
            }
            Tool::RandomSetOfSubsets => {
                let (count, size) = (self.integer(&args[0], env)?, self.integer(&args[1], env)?);
                let whole = self.eval(&args[2], env).map_err(Error::enumerated)?;
                self.random_subsets(count, size, set(&whole)?)
            }
        }
    }

    fn print(&mut self, values: &[Value]) -> Result<()> {
        if self.runtime.printed.borrow().len() < MAX_PRINTED_LINES {
            let mut line = values[0].truncated(MAX_PRINTED_BYTES);
            if let Some(result) = values.get(1) {
                let _ = write!(line, "  {}", result.truncated(MAX_PRINTED_BYTES));
            }
            self.runtime.printed.borrow_mut().push(line);
        }
        self.spend(1)
    }

    fn random_subset(&mut self, size: usize, elements: Elements) -> Result<Value> {
        let mut random = self.random();
        // A few of very many are drawn one by one, since the set may be too large to build.
        if elements.total() > (2 * size as u64).max(LISTED_FOR_SAMPLES) {
            check_count(size as u64)?;
            let mut sample = BTreeSet::new();
            while sample.len() < size {
                self.spend(elements.cost())?;
                sample.insert(elements.draw(&mut random));
            }
            return self.built(Value::set(sample));
        }
        let mut rest = set(&self.collect(elements)?)?.to_vec();
        self.spend(rest.len())?;
        let size = size.min(rest.len());
        Ok(Value::set(
            (0..size).map(|_| rest.swap_remove(random.below(rest.len()))),
        ))
    }

    /// The result of `count` draws of a subset, whose size is `size` on average.
    fn random_subsets(&mut self, count: i32, size: i32, elements: &[Value]) -> Result<Value> {
        let most = 2_i64.saturating_pow(elements.len() as u32);
        if !(0..=most).contains(&count.into()) || !(0..=elements.len() as i32).contains(&size) {
            return Err(Error::fault(format!(
                "a set of {} has no {count} subsets of about {size}",
                elements.len()
            )));
        }
        let (mut subsets, mut random) = (Parts::default(), self.random());
        for _ in 0..count {
            self.spend(1 + elements.len())?;
            let chosen = elements
                .iter()
                .filter(|_| random.below(elements.len()) < size as usize);
            subsets.push(Value::sorted_set(chosen.cloned().collect()))?;
        }
        self.built(Value::set(subsets.values))
    }

    /// TLC writes an interval as its two ends.
    fn text_of(&mut self, node: &Node, env: &Env) -> Result<String> {
        if let Some(interval) = self.interval(node, env)? {
            return Ok(interval);
        }
        let value = self.part(node, env)?;
        self.spend(value.weight() as usize)?;
        Ok(value.truncated(crate::limits::MAX_ELEMENTS))
    }

    fn interval(&mut self, node: &Node, env: &Env) -> Result<Option<String>> {
        self.step(node, |this| match (&node.op, &*node.args) {
            (Op::Range, [low, high]) => {
                let (low, high) = (this.integer(low, env)?, this.integer(high, env)?);
                Ok((low <= high).then(|| format!("{low}..{high}")))
            }
            _ if is_indirect(node, env) => this.open(node, env, Self::interval),
            _ => Ok(None),
        })
    }

    fn random(&mut self) -> Random {
        self.draws += 1;
        Random::new(fingerprint_of(self.current) ^ mix(self.draws))
    }
}
