//! The operators that talk to the checker: assertions, printing, registers and random choices.
//! A random choice depends only on the state, so that every run gives the same result.

use std::fmt::Write;

use super::operands::{expected, set};
use super::{Env, Goal, Machine};
use crate::compile::{Node, Tool};
use crate::error::{Error, Result};
use crate::limits::{MAX_PRINTED_BYTES, MAX_PRINTED_LINES};
use crate::random::Random;
use crate::value::{Value, fingerprint_of, mix};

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
                let value = self.part(&args[0], env)?;
                self.spend(value.weight() as usize)?;
                self.string(&value.truncated(crate::limits::MAX_ELEMENTS))
            }
            Tool::ModelValue => {
                let name = self.part(&args[0], env)?;
                let text = name.as_str().ok_or_else(|| expected("a string", &name))?;
                Ok(self.program.symbols.model_value(text))
            }
            Tool::Get | Tool::GetOrDefault => self.register(args, env),
            Tool::Set => {
                let (key, value) = (self.part(&args[0], env)?, self.part(&args[1], env)?);
                let unsupported = || Error::unsupported(format!("`TLCSet({key}, ...)`"));
                let index = key.as_int().ok_or_else(unsupported)?;
                self.runtime.registers.borrow_mut().insert(index, value);
                Ok(yes)
            }
            Tool::RandomElement => {
                let whole = self.eval(&args[0], env).map_err(Error::enumerated)?;
                let chosen = set(&whole)?.get(self.random().below(set(&whole)?.len()));
                chosen
                    .cloned()
                    .ok_or_else(|| Error::fault("the empty set has no random element"))
            }
            Tool::RandomSubset => {
                let size = usize::try_from(self.integer(&args[0], env)?).unwrap_or(0);
                let mut rest = set(&self.eval(&args[1], env).map_err(Error::enumerated)?)?.to_vec();
                self.spend(rest.len())?;
                let (size, mut random) = (size.min(rest.len()), self.random());
                Ok(Value::set(
                    (0..size).map(|_| rest.swap_remove(random.below(rest.len()))),
                ))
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

    fn register(&mut self, args: &[Node], env: &Env) -> Result<Value> {
        let key = self.part(&args[0], env)?;
        if key.as_str() == Some("level") {
            let is_next = self.primed && self.goal != Goal::Initial;
            return Ok(Value::from(self.level as i32 + i32::from(is_next)));
        }
        let index = key
            .as_int()
            .ok_or_else(|| Error::unsupported(format!("`TLCGet({key})`")))?;
        let value = self.runtime.registers.borrow().get(&index).cloned();
        match (value, args.get(1)) {
            (Some(value), _) => Ok(value),
            (None, Some(default)) => self.eval(default, env),
            (None, None) => Err(Error::fault(format!(
                "the register {index} has not been set"
            ))),
        }
    }

    fn random(&mut self) -> Random {
        self.draws += 1;
        Random::new(fingerprint_of(self.current) ^ mix(self.draws))
    }
}
