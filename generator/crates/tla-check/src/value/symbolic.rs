//! Sets that are infinite or too large to build, as values that can stand inside other values.
//! One is its form and its operands. It can be searched and compared, but never be part of a state.

use super::{Items, Kind, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Nat,
    Int,
    Strings,
    Any,
    Range,
    Sequences,
    Subsets,
    Functions,
    /// The one operand is a record of sets.
    Records,
    Tuples,
    Union,
    Intersection,
    Difference,
}

/// In the order of their numbers.
const FORMS: [Form; 13] = {
    use Form::*;
    [
        Nat,
        Int,
        Strings,
        Any,
        Range,
        Sequences,
        Subsets,
        Functions,
        Records,
        Tuples,
        Union,
        Intersection,
        Difference,
    ]
};

impl Value {
    pub(crate) fn symbolic(form: Form, mut operands: Vec<Value>) -> Value {
        operands.insert(0, Value::from(form as i32));
        Value::of(Items::list(Kind::Symbolic, operands))
    }

    #[inline]
    pub(crate) fn as_symbolic(&self) -> Option<(Form, &[Value])> {
        let items = self.items_if(Kind::Symbolic)?;
        let (form, operands) = items.values.split_first()?;
        Some((FORMS[form.as_int()? as usize], operands))
    }

    /// A symbolic set in this value, at any level.
    pub(crate) fn symbolic_part(&self) -> Option<&Value> {
        match self.items() {
            _ if !self.may_be_symbolic() => None,
            Some(items) => (items.values.iter().chain(items.keys())).find_map(Value::symbolic_part),
            None => Some(self),
        }
    }

    /// Whether a set is finite, if that shows in its form.
    pub(crate) fn is_finite(&self) -> Option<bool> {
        let Some((form, operands)) = self.as_symbolic() else {
            return Some(true);
        };
        let is_empty = |set: &Value| set.as_set().is_some_and(<[_]>::is_empty);
        let all = |sets: &[Value]| {
            sets.iter()
                .try_fold(true, |all, it| Some(it.is_finite()? && all))
        };
        let product = |sets: &[Value]| {
            if sets.iter().any(is_empty) {
                Some(true)
            } else {
                all(sets)
            }
        };
        match form {
            Form::Nat | Form::Int | Form::Strings | Form::Any | Form::Sequences => Some(false),
            Form::Range | Form::Subsets | Form::Union => all(operands),
            Form::Tuples => product(operands),
            Form::Records => product(operands[0].range()?),
            Form::Functions if operands[1].as_set().is_some_and(|range| range.len() < 2) => {
                Some(true)
            }
            Form::Functions => product(operands),
            Form::Intersection => operands
                .iter()
                .any(|it| it.is_finite() == Some(true))
                .then_some(true),
            Form::Difference => (operands[0].is_finite())
                .filter(|&is_finite| is_finite || operands[1].is_finite() == Some(true)),
        }
    }
}

impl Form {
    /// Whether sets of these two forms are equal only if they are written alike.
    pub(super) fn is_comparable_with(self, other: Form) -> bool {
        use Form::*;
        match (self, other) {
            (Nat, Int) | (Int, Nat) => true,
            (Union | Intersection | Difference, _) => false,
            _ => self == other,
        }
    }
}
