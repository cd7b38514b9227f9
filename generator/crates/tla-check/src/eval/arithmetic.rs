//! Arithmetic on TLC's 32-bit integers, where overflow is an error.

use super::{Env, Machine};
use crate::compile::{Arithmetic, Node};
use crate::error::{Error, Result};
use crate::value::Value;

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn arithmetic(
        &mut self,
        operation: Arithmetic,
        args: &[Node],
        env: &Env,
    ) -> Result<Value> {
        let left = self.integer(&args[0], env)?;
        let right = match args.get(1) {
            Some(right) => self.integer(right, env)?,
            None => 0,
        };
        let result = match operation {
            Arithmetic::Add => left.checked_add(right),
            Arithmetic::Subtract => left.checked_sub(right),
            Arithmetic::Multiply => left.checked_mul(right),
            Arithmetic::Negate => left.checked_neg(),
            Arithmetic::Divide if right == 0 => return Err(Error::fault("division by zero")),
            Arithmetic::Divide => left.checked_div(right).map(|quotient| {
                quotient - i32::from(left % right != 0 && (left < 0) != (right < 0))
            }),
            Arithmetic::Modulo if right <= 0 => {
                return Err(Error::fault(format!(
                    "`%` needs a positive divisor, not {right}"
                )));
            }
            Arithmetic::Modulo => Some(left.rem_euclid(right)),
            Arithmetic::Power if right < 0 || (left, right) == (0, 0) => {
                return Err(Error::fault(format!("{left} ^ {right} is not defined")));
            }
            Arithmetic::Power => left.checked_pow(right.unsigned_abs()),
        };
        result.map(Value::from).ok_or_else(overflow)
    }
}

#[cold]
pub(super) fn overflow() -> Error {
    Error::fault("the result overflows TLC's 32-bit integers")
}
