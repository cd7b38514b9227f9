//! Tests a task's reference on recordings: it must take exactly the steps that the real code took.

use task::{InputError, Task};
use tla_check::Symbols;

use super::windows::{is_exact, subject, windows};
use crate::machine::{Halt, Machine};

/// The number of steps in the task's traces, or the first call in which its reference is not exact.
pub fn replay_reference(task: &Task) -> Result<usize, InputError> {
    let symbols = Symbols::new();
    let mut steps = 0;
    for trace in &task.traces {
        let stopped = |halt: Halt| InputError::in_file(&trace.file, halt.cause());
        let subject = subject(task, task.reference(), &symbols).map_err(stopped)?;
        let machine = Machine::new(&subject, &trace.constants).map_err(stopped)?;
        if let Some(wrong) = windows(trace, &symbols)
            .iter()
            .find(|it| !is_exact(&machine, it))
        {
            let name = task.contract().action(wrong.call.action).0;
            let message =
                format!("the reference's `{name}` does not do exactly what the real code did");
            return Err(InputError::at(&trace.file, wrong.call.line, message));
        }
        steps += trace.states.len() - 1;
    }
    Ok(steps)
}
