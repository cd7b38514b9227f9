//! Recorded calls, and what a reference makes of each. A reference has no hidden variables, so it can
//! start from any recorded state.

use task::trace::{Call, Trace, decode};
use task::{Submission, Task};
use tla_check::{Symbols, Value};

use crate::evidence::described;
use crate::machine::{Halt, Machine, State, States, Subject};

/// A call that the real code took or refused.
pub(crate) struct Window<'t> {
    /// The position of the state before it.
    pub(crate) state: usize,
    pub(crate) pre: State,
    pub(crate) call: &'t Call,
    pub(crate) args: Vec<Value>,
    /// None if it was refused.
    pub(crate) post: Option<State>,
}

/// Each call of a trace.
pub(crate) fn windows<'t>(trace: &'t Trace, symbols: &Symbols) -> Vec<Window<'t>> {
    let states = Vec::from_iter(trace.observations(symbols));
    let mut windows = Vec::new();
    for (state, (recorded, pre)) in states.iter().enumerate() {
        let refused = recorded.refused.iter().map(|call| (call, None));
        let next = states.get(state + 1);
        let taken = next.and_then(|(next, post)| Some((next.call.as_ref()?, Some(post.clone()))));
        windows.extend(refused.chain(taken).map(|(call, post)| Window {
            state,
            pre: pre.clone(),
            call,
            args: decode(&call.args, symbols),
            post,
        }));
    }
    windows
}

/// A reference whose values can be compared with those of any other that has these `symbols`.
pub(crate) fn subject<'t>(
    task: &'t Task,
    spec: &'t Submission,
    symbols: &Symbols,
) -> Result<Subject<'t>, Halt> {
    let mut subject = Subject::new(task, spec).map_err(|problems| {
        Halt::Tool(format!(
            "the task is at fault: a reference is not TLA+: {}",
            described(&problems[0])
        ))
    })?;
    subject.symbols = symbols.clone();
    Ok(subject)
}

/// The observations that a reference reaches by a call. None if it cannot be evaluated there, as the
/// original may not be in a state that only the fork reaches.
pub(super) fn outcomes(machine: &Machine, window: &Window) -> Result<Option<States>, Halt> {
    let from = machine.reset(&machine.initial[0], &window.pre);
    match machine.outcomes(window.call.action, &window.args, [&from], usize::MAX) {
        Ok(reached) => Ok(Some(reached)),
        Err(Halt::Error(_)) => Ok(None),
        Err(halt) => Err(halt),
    }
}

/// Whether what was recorded is among these outcomes of the call.
pub(super) fn allows(outcomes: &States, window: &Window) -> bool {
    match &window.post {
        Some(post) => outcomes.contains(post),
        None => outcomes.is_empty(),
    }
}

/// Whether a reference does what was recorded and, if the action is determined, nothing else.
pub(crate) fn is_exact(machine: &Machine, window: &Window) -> bool {
    let is_determined = machine.contract().actions[window.call.action].determined;
    let reached = outcomes(machine, window).ok().flatten();
    reached.is_some_and(|it| allows(&it, window) && (it.len() <= 1 || !is_determined))
}
