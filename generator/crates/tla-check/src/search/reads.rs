//! Which variables a formula reads, as bits. It keeps its truth over a step that changes none of them.

use crate::compile::{Inputs, Op, Program};
use crate::eval::Closure;

/// All the variables, and all else that a formula can depend on.
pub(super) const EVERYTHING: u64 = u64::MAX;
/// The bit for what else can differ between two states, such as their level.
pub(super) const NO_VARIABLE: u64 = 1 << 63;

/// Variables beyond the 62nd share a bit.
#[inline]
pub(super) fn variable_bit(variable: usize) -> u64 {
    1 << variable.min(62)
}

pub(super) fn reads(formula: &Closure, program: &Program) -> u64 {
    match Inputs::of(formula.node, program) {
        Some(inputs) if inputs.slots.is_empty() => {
            (inputs.variables.iter()).fold(0, |all, &it| all | variable_bit(it as usize))
        }
        _ => EVERYTHING,
    }
}

/// The conjuncts of a formula. Those that all read the same stay one, whose value is remembered.
pub(super) fn by_reads<'a>(formula: Closure<'a>, program: &Program) -> Vec<Closure<'a>> {
    let whole = reads(&formula, program);
    match formula.node.op {
        Op::And
            if formula.node.args.len() == 1
                || formula.arguments().any(|it| reads(&it, program) != whole) =>
        {
            formula
                .arguments()
                .flat_map(|it| by_reads(it, program))
                .collect()
        }
        _ => vec![formula],
    }
}

/// Whether a formula must be evaluated again. A constant one is, in an initial state.
#[inline]
pub(super) fn is_due(reads: u64, changed: u64) -> bool {
    reads & changed != 0 || changed == EVERYTHING
}
