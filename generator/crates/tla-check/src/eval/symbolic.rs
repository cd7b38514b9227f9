//! Makes a symbolic value of a set that could not be built, and tests membership in any set value.

use super::operands::{domain_of, expected, set};
use super::scopes::is_indirect;
use super::{Env, Machine};
use crate::compile::{Node, Op, Universe};
use crate::error::{Error, ErrorKind, Result};
use crate::value::{Comparer, Form, Repr, Value};

impl Machine<'_> {
    /// What can stand inside another value for an expression whose evaluation gave `error`.
    #[cold]
    pub(super) fn unbuilt(&mut self, node: &Node, env: &Env, error: Error) -> Result<Value> {
        if !error.is_unbounded() || *error.kind() == ErrorKind::InfinitePart {
            return Err(error);
        }
        self.symbolic(node, env)?.ok_or_else(|| error.in_part())
    }

    pub(super) fn symbolic(&mut self, node: &Node, env: &Env) -> Result<Option<Value>> {
        let form = match &node.op {
            Op::Infinite(universe) => form_of(*universe),
            Op::Range => Form::Range,
            Op::Sequences => Form::Sequences,
            Op::PowerSet => Form::Subsets,
            Op::FunctionSet => Form::Functions,
            Op::RecordSet(_) => Form::Records,
            Op::Product => Form::Tuples,
            Op::Union => Form::Union,
            Op::Intersect => Form::Intersection,
            Op::Difference => Form::Difference,
            _ if is_indirect(node, env) => {
                return self.step(node, |this| this.open(node, env, Self::symbolic));
            }
            _ => return Ok(None),
        };
        let mut operands = self.step(node, |this| this.parts(&node.args, env))?;
        if let Op::RecordSet(names) = &node.op {
            operands = vec![Value::over(names, operands)];
        }
        self.built(Value::tuple(operands.clone()))?;
        Ok(Some(Value::symbolic(form, operands)))
    }
}

pub(super) fn form_of(universe: Universe) -> Form {
    match universe {
        Universe::Nat => Form::Nat,
        Universe::Int => Form::Int,
        Universe::Strings => Form::Strings,
        Universe::Any => Form::Any,
    }
}

/// A value that may become part of a state.
#[inline(always)]
pub(super) fn storable(value: Value) -> Result<Value> {
    if value.may_be_symbolic() {
        unless_symbolic(value)
    } else {
        Ok(value)
    }
}

#[cold]
fn unless_symbolic(value: Value) -> Result<Value> {
    match value.symbolic_part() {
        None => Ok(value),
        Some(part) if part.is_finite() == Some(true) => Err(Error::new(ErrorKind::ValueTooLarge)),
        Some(_) => Err(Error::new(ErrorKind::InfiniteState)),
    }
}

#[inline]
pub(super) fn is_member(whole: &Value, value: &Value) -> Result<bool> {
    if let Some((form, operands)) = whole.as_symbolic() {
        return has_form(form, operands, value);
    }
    let elements = set(whole)?;
    if let Some(is_member) = value.is_among_at_a_glance(elements) {
        return Ok(is_member);
    }
    Comparer::strictly(|comparer| comparer.search(elements, value).is_ok())
}

#[inline(never)]
pub(super) fn has_form(form: Form, operands: &[Value], value: &Value) -> Result<bool> {
    fn all<'v>(sets: impl Iterator<Item = &'v Value>, values: &[Value]) -> Result<bool> {
        (sets.zip(values)).try_fold(true, |all, (set, value)| Ok(all && is_member(set, value)?))
    }
    let all_in = |at: usize, values| all(std::iter::repeat(&operands[at]), values);
    let is_in = |at: usize| is_member(&operands[at], value);
    match (form, value.repr()) {
        (Form::Nat, Repr::Int(number)) => Ok(number >= 0),
        (Form::Int, Repr::Int(_)) | (Form::Strings, Repr::String(_)) | (Form::Any, _) => Ok(true),
        (Form::Range, Repr::Int(_)) => Ok((&operands[0]..=&operands[1]).contains(&value)),
        (Form::Nat | Form::Int | Form::Range, _) => stranger(value, "integers"),
        (Form::Strings, _) => stranger(value, "strings"),
        (Form::Sequences, Repr::Sequence(items)) | (Form::Subsets, Repr::Set(items)) => {
            all_in(0, &items.values)
        }
        (Form::Sequences, _) => stranger(value, "sequences"),
        (Form::Subsets, _) => Err(expected("a set", value)),
        (Form::Functions, Repr::Sequence(items) | Repr::Map(items)) => {
            Ok(operands[0].equals(&domain_of(value)?)? && all_in(1, &items.values)?)
        }
        (Form::Functions, _) => stranger(value, "functions"),
        (Form::Records, Repr::Sequence(items) | Repr::Map(items)) => Ok(operands[0].domain()
            == value.domain()
            && all(
                operands[0].range().unwrap_or_default().iter(),
                &items.values,
            )?),
        (Form::Records, _) => stranger(value, "records"),
        (Form::Tuples, Repr::Sequence(items)) => {
            Ok(operands.len() == items.values.len() && all(operands.iter(), &items.values)?)
        }
        (Form::Tuples, _) => stranger(value, "tuples"),
        (Form::Union, _) => Ok(is_in(0)? || is_in(1)?),
        (Form::Intersection, _) => Ok(is_in(0)? && is_in(1)?),
        (Form::Difference, _) => Ok(is_in(0)? && !is_in(1)?),
    }
}

/// The answer for a value whose kind the set cannot hold.
#[cold]
pub(super) fn stranger(value: &Value, kind: &str) -> Result<bool> {
    if value.is_untyped_model_value() {
        return Ok(false);
    }
    let value = value.described();
    Err(Error::fault(format!(
        "cannot test whether {value} is in a set of {kind}"
    )))
}
