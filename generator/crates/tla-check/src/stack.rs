//! Deep evaluations in a browser. It gives WebAssembly about 1 MB of stack whatever the module asks
//! for, so the host is asked for a further stack every so many open evaluations.

use std::cell::Cell;

/// Runs some work to its end on a stack of its own.
type Switch = fn(&mut dyn FnMut());

/// Few enough to fit one stack, and more than a spec without deep recursion ever has open.
const EVALUATIONS_PER_STACK: u32 = 200;

thread_local! {
    static SWITCH: Cell<Switch> = const { Cell::new(|work| work()) };
}

/// Says how this thread gets a further stack.
pub fn set_stack_switch(switch: Switch) {
    SWITCH.set(switch);
}

/// Runs the evaluation that is `depth` deep.
#[inline(always)]
pub(crate) fn at_depth<T>(depth: u32, work: impl FnOnce() -> T) -> T {
    if cfg!(target_arch = "wasm32") && depth.is_multiple_of(EVALUATIONS_PER_STACK) {
        return on_new_stack(work);
    }
    work()
}

#[cold]
#[inline(never)]
fn on_new_stack<T>(work: impl FnOnce() -> T) -> T {
    let (mut work, mut result) = (Some(work), None);
    SWITCH.get()(&mut || result = work.take().map(|work| work()));
    result.expect("the switch runs the work to its end")
}
