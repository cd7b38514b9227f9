//! The next state, as an action builds it and takes its assignments back.
//! Most variables of most successors are unchanged, so that case costs one bit and no copy.

use crate::value::Value;

/// So many variables are tracked by bits. Any others are unset while they are unassigned.
const BITS: u32 = u64::BITS;

#[derive(Default)]
pub(super) struct NextState {
    /// The value of a variable that is not assigned is left over from an earlier branch.
    /// It is empty until one is assigned, since most actions are disabled.
    values: Vec<Value>,
    variables: usize,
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

/// The positions of the bits that are set.
#[inline(always)]
fn ones(bits: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
    rests
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

#[inline(never)]
fn unset(count: usize) -> Vec<Value> {
    vec![Value::UNSET; count]
}

impl NextState {
    pub(super) fn unassigned(variables: usize) -> NextState {
        NextState {
            variables,
            unassigned: variables,
            ..NextState::default()
        }
    }

    pub(super) fn given(values: &[Value]) -> NextState {
        NextState {
            values: values.to_vec(),
            variables: values.len(),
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
        (variable as usize) < self.variables && self.get(variable).is_none()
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

    /// All the values, with those unset that are not assigned.
    pub(super) fn with_gaps(&mut self) -> &[Value] {
        self.allocate();
        for variable in ones(!self.assigned).take_while(|&it| it < self.variables) {
            self.values[variable] = Value::UNSET;
        }
        self.unchanged &= self.assigned;
        &self.values
    }

    /// Keeps all these variables, unless one is assigned already.
    #[inline]
    pub(super) fn keep_all(&mut self, variables: u64, current: &[Value]) -> bool {
        let needed = (BITS - variables.leading_zeros()) as usize;
        if self.assigned & variables != 0 || self.variables.min(current.len()) < needed {
            return false;
        }
        self.allocate();
        for variable in ones(variables & !self.unchanged) {
            self.values[variable] = current[variable].clone();
        }
        self.unchanged |= variables;
        self.assigned |= variables;
        self.unassigned -= variables.count_ones() as usize;
        true
    }

    #[inline(always)]
    pub(super) fn assign(&mut self, variable: u32, value: Value) {
        self.allocate();
        self.values[variable as usize] = value;
        self.unchanged &= !bit(variable);
        self.note(variable);
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, variable: u32, current: &Value) {
        if self.unchanged & bit(variable) == 0 {
            self.allocate();
            self.values[variable as usize] = current.clone();
            self.unchanged |= bit(variable);
        }
        self.note(variable);
    }

    #[inline(always)]
    fn allocate(&mut self) {
        if self.values.is_empty() {
            self.values = unset(self.variables);
        }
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
