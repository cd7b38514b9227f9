//! Tests a task's reference on recordings: it must take exactly the steps that the real code took.

use task::{InputError, Task};
use tla_check::Symbols;

use super::windows::{allows, outcomes, subject, windows};
use crate::machine::{Halt, Machine};

/// The number of steps in the task's traces, or the first call in which its reference is not exact.
pub fn replay_reference(task: &Task) -> Result<usize, InputError> {
    let symbols = Symbols::new();
    let mut steps = 0;
    for trace in &task.traces {
        let stopped = |halt: Halt| InputError::in_file(&trace.file, halt.cause());
        let subject = subject(task, task.reference(), &symbols).map_err(stopped)?;
        let machine = Machine::new(&subject, &trace.constants).map_err(stopped)?;
        for window in windows(trace, &symbols) {
            let (name, action) = task.contract().action(window.call.action);
            let fault = match outcomes(&machine, &window).map_err(stopped)? {
                None => "cannot be evaluated",
                Some(reached) if !allows(&reached, &window) => "does not do what the real code did",
                Some(reached) if action.determined && reached.len() > 1 => "has a second outcome",
                Some(_) => continue,
            };
            let message = format!("the reference's `{name}` {fault}");
            return Err(InputError::at(&trace.file, window.call.line, message));
        }
        steps += trace.states.len() - 1;
    }
    Ok(steps)
}
