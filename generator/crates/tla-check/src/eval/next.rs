//! The next state, as an action builds it and takes its assignments back.
//! Most variables of most successors are unchanged, so that case costs one bit and no copy.

use crate::value::Value;

/// So many variables are tracked by bits. Any others are unset while they are unassigned.
const BITS: u32 = u64::BITS;

#[derive(Default)]
pub(super) struct NextState {
    /// The value of a variable that is not assigned is left over from an earlier branch.
    values: Vec<Value>,
    assigned: u64,
    /// The variables whose entry in `values` is their current value.
    unchanged: u64,
    /// The assigned variables that have no bit, in order.
    trail: Vec<u32>,
    unassigned: usize,
}

/// What had been assigned at some point.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    assigned: u64,
    unassigned: usize,
}

#[inline(always)]
fn bit(variable: u32) -> u64 {
    1_u64.checked_shl(variable).unwrap_or(0)
}

impl NextState {
    pub(super) fn unassigned(variables: usize) -> NextState {
        NextState {
            values: (0..variables).map(|_| Value::UNSET).collect(),
            unassigned: variables,
            ..NextState::default()
        }
    }

    pub(super) fn given(values: &[Value]) -> NextState {
        NextState {
            values: values.to_vec(),
            assigned: u64::MAX,
            ..NextState::default()
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, variable: u32) -> Option<&Value> {
        let value = self.values.get(variable as usize)?;
        let is_assigned =
            self.assigned & bit(variable) != 0 || variable >= BITS && !value.is_unset();
        is_assigned.then_some(value)
    }

    /// Whether the state has this variable, and it has no value yet.
    #[inline(always)]
    pub(super) fn awaits(&self, variable: u32) -> bool {
        (variable as usize) < self.values.len() && self.get(variable).is_none()
    }

    #[inline]
    pub(super) fn is_complete(&self) -> bool {
        self.unassigned == 0
    }

    /// The values up to the first variable that has none.
    #[inline]
    pub(super) fn values(&self) -> &[Value] {
        match self.is_complete() {
            true => &self.values,
            false => &self.values[..(0..).map_while(|it| self.get(it)).count()],
        }
    }

    #[inline(always)]
    pub(super) fn assign(&mut self, variable: u32, value: Value) {
        self.values[variable as usize] = value;
        self.unchanged &= !bit(variable);
        self.note(variable);
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, variable: u32, current: &Value) {
        if self.unchanged & bit(variable) == 0 {
            self.values[variable as usize] = current.clone();
            self.unchanged |= bit(variable);
        }
        self.note(variable);
    }

    #[inline(always)]
    fn note(&mut self, variable: u32) {
        self.assigned |= bit(variable);
        self.unassigned -= 1;
        if variable >= BITS {
            self.trail.push(variable);
        }
    }

    #[inline(always)]
    pub(super) fn mark(&self) -> Mark {
        Mark {
            assigned: self.assigned,
            unassigned: self.unassigned,
        }
    }

    /// Takes back the assignments since the mark.
    #[inline(always)]
    pub(super) fn undo(&mut self, mark: Mark) {
        if !self.trail.is_empty() {
            self.undo_trail(mark);
        }
        (self.assigned, self.unassigned) = (mark.assigned, mark.unassigned);
    }

    #[cold]
    fn undo_trail(&mut self, mark: Mark) {
        let kept = self.values.len() - mark.unassigned - mark.assigned.count_ones() as usize;
        for variable in self.trail.drain(kept..) {
            self.values[variable as usize] = Value::UNSET;
        }
    }
}
