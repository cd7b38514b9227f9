//! `TLCGet`, `TLCSet` and `TLCCache`: what a spec stores between evaluations, and what it may
//! know of the search.

use super::operands::expected;
use super::{Counts, Env, Goal, Machine, check_count};
use crate::compile::Node;
use crate::error::{Error, ErrorKind, Result};
use crate::value::Value;

/// The names of a spec's own registers start with this.
const NAMED: &str = "s:";

fn is_register(key: &Value) -> bool {
    key.as_int().is_some_and(|it| it >= 0) || key.as_str().is_some_and(|it| it.starts_with(NAMED))
}

impl Machine<'_> {
    /// The arguments are the key and, for `TLCGetOrDefault`, the default.
    pub(super) fn register(&mut self, args: &[Node], env: &Env) -> Result<Value> {
        let key = self.part(&args[0], env)?;
        let stored = self.runtime.registers.values.borrow().get(&key).cloned();
        match (stored, key.as_str(), args.get(1)) {
            (Some(value), ..) => Ok(value),
            (None, Some(name), _) if !is_register(&key) => self.about_search(name),
            (None, _, Some(default)) => self.eval(default, env),
            (None, ..) => Err(Error::fault(format!("the register {key} has not been set"))),
        }
    }

    fn about_search(&self, name: &str) -> Result<Value> {
        let registers = &self.runtime.registers;
        let counts = registers.counts.get().map(Counts::fields);
        // Each register has a sequence of values: one for each worker.
        let all = |is_named: bool| {
            let values = registers.values.borrow();
            let own = values
                .iter()
                .filter(|(key, _)| is_register(key) && key.as_str().is_some() == is_named);
            Value::function(own.map(|(key, value)| (key.clone(), Value::sequence([value.clone()]))))
        };
        let value = match name {
            "level" => {
                let is_next = self.primed && self.goal != Goal::Initial;
                Some(Value::from(self.level as i32 + i32::from(is_next)))
            }
            "all" => Some(all(false)),
            "all:named" => Some(all(true)),
            "stats" => counts.map(|fields| self.program.symbols.record(fields)),
            _ => counts
                .into_iter()
                .flatten()
                .find(|it| it.0 == name)
                .map(|it| it.1),
        };
        value.ok_or_else(|| Error::unsupported(format!("`TLCGet(\"{name}\")` here")))
    }

    pub(super) fn set_register(&mut self, args: &[Node], env: &Env) -> Result<()> {
        let (key, value) = (self.part(&args[0], env)?, self.part(&args[1], env)?);
        let registers = &self.runtime.registers;
        match key.as_str() {
            _ if is_register(&key) => {
                let mut values = registers.values.borrow_mut();
                check_count(values.len() as u64)?;
                let old = values.get(&key).map_or(0, Value::weight);
                if !registers.room.exchange(old, value.weight()) {
                    return Err(Error::new(ErrorKind::ValueTooLarge).in_part());
                }
                values.insert(key, value);
            }
            Some("exit") => registers
                .wants_exit
                .update(|it| it || value.as_bool() == Some(true)),
            Some(_) => return Err(Error::unsupported(format!("`TLCSet({key}, ...)`"))),
            None => return Err(expected("the number or the name of a register", &key)),
        }
        Ok(())
    }

    /// `TLCCache(expression, key)`.
    pub(super) fn cached(&mut self, args: &[Node], env: &Env) -> Result<Value> {
        let (cached, key) = (
            &self.runtime.registers.cached,
            (args[0].span, self.part(&args[1], env)?),
        );
        if let Some(known) = cached.borrow().get(&key) {
            return Ok(known.clone());
        }
        let value = self.eval(&args[0], env)?;
        let parts = key.1.weight().saturating_add(value.weight());
        if check_count(cached.borrow().len() as u64).is_ok() && self.runtime.constants.take(parts) {
            cached.borrow_mut().insert(key, value.clone());
        }
        Ok(value)
    }
}
