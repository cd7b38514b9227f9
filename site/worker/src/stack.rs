//! Gives the evaluator further stacks. `assets/worker.js` has the browser call `resume` on a new one.

use std::cell::Cell;
use std::ptr::NonNull;

use wasm_bindgen::prelude::*;

thread_local! {
    /// The work that waits for its stack, as the address of a `&mut dyn FnMut()`.
    static WAITING: Cell<Option<NonNull<()>>> = const { Cell::new(None) };
}

#[wasm_bindgen]
extern "C" {
    /// Calls `resume`, and returns when that has.
    #[wasm_bindgen(js_name = resumeOnNewStack)]
    fn resume_on_new_stack();
}

pub(crate) fn switch(mut work: &mut dyn FnMut()) {
    WAITING.set(Some(NonNull::from(&mut work).cast()));
    resume_on_new_stack();
    WAITING.set(None);
}

#[wasm_bindgen]
#[allow(
    unsafe_code,
    unreachable_pub,
    reason = "a borrowed closure has to pass through JavaScript"
)]
pub fn resume() {
    if let Some(work) = WAITING.take() {
        // SAFETY: the address is set only while `switch` waits above, which owns the closure and does
        // not touch it meanwhile. It is taken, so nothing else calls it.
        unsafe { work.cast::<&mut dyn FnMut()>().as_mut()() };
    }
}
