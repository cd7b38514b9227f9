//! Checks the traces against the contract alone: types, domains, determinism, forbidden steps and
//! coverage. No spec takes part.

use rustc_hash::FxHashMap;
use task::formulas::Formula;
use task::oracle::Oracle;
use task::trace::{Call, Recorded, Trace, decode};
use task::{InputError, Task};
use tla_check::{Symbols, Value};

use super::conclusion::Conclusion;
use crate::{Engine, limits};

/// The constants, the action, its arguments and the state before it.
type Situation = (Vec<Value>, usize, Vec<Value>, Vec<Value>);

pub(super) fn check(task: &Task, _: &dyn Engine) -> Conclusion {
    if task.traces.is_empty() {
        return Conclusion::passed("no recorded traces, so P3 is not run");
    }
    let mut checker = Checker::new(task);
    let all = task.traces.iter().chain(&task.examples);
    let mut faults: Vec<_> = all
        .filter_map(|trace| Some(checker.trace(trace).err()?.to_string()))
        .collect();

    let counts = task.window_counts();
    for ((name, action), count) in task.contract().actions.iter().zip(&counts) {
        let (distinct, needed) = (count.distinct as usize, limits::WINDOWS_PER_ACTION);
        if distinct == 0 {
            faults.push(format!("traces/: `{name}` has no windows"));
        } else if distinct < needed && !action.all_windows {
            faults.push(format!(
                "traces/: `{name}` has {distinct} distinct windows; record {needed}, or set `all_windows` if no others exist"
            ));
        }
    }
    for example in &task.examples {
        let shown = example.states.iter().map(|it| &it.values);
        let is_same = |trace: &&Trace| trace.states.iter().map(|it| &it.values).eq(shown.clone());
        if let Some(scored) = task.traces.iter().find(is_same) {
            let (example, scored) = (&example.file, &scored.file);
            faults.push(format!(
                "{example}: the prompt would show {scored}, which is scored"
            ));
        }
    }
    let all: u32 = counts.iter().map(|it| it.all).sum();
    let distinct: u32 = counts.iter().map(|it| it.distinct).sum();
    let traces = task.traces.len();
    let note = format!("{traces} traces, {all} windows, {distinct} distinct");
    Conclusion::new(faults, note)
}

/// Checks that every recorded value is of its variable's type. One that is not, such as a
/// misspelt label, would fail the windows around it whatever the spec.
pub fn check_recorded_types(task: &Task) -> Result<(), InputError> {
    let checker = Checker::new(task);
    for trace in &task.traces {
        let oracle = task.oracle(&trace.constants, &checker.symbols)?;
        for state in &trace.states {
            let at = |message| InputError::at(&trace.file, state.line, message);
            checker.types(&oracle, state).map_err(at)?;
        }
    }
    Ok(())
}

struct Checker<'t> {
    task: &'t Task,
    symbols: Symbols,
    /// Where each situation was first seen, and what came of it: nothing, if the call was refused.
    outcomes: FxHashMap<Situation, (String, Option<Vec<Value>>)>,
}

impl<'t> Checker<'t> {
    fn new(task: &'t Task) -> Self {
        Self {
            task,
            symbols: Symbols::new(),
            outcomes: FxHashMap::default(),
        }
    }

    /// Stops at the trace's first fault.
    fn trace(&mut self, trace: &Trace) -> Result<(), InputError> {
        let oracle = self.task.oracle(&trace.constants, &self.symbols)?;
        let first = &trace.states[0];
        let names = self.task.contract().variables.keys();
        let starts = self.values(first).into_iter().zip(oracle.initial()?);
        for (name, (found, initial)) in names.zip(starts) {
            if found != initial {
                let message = format!("`{name}` starts as {found}, but its `initial` is {initial}");
                return Err(InputError::at(&trace.file, first.line, message));
            }
        }
        for state in &trace.states {
            let at = |line| move |message| InputError::at(&trace.file, line, message);
            self.types(&oracle, state).map_err(at(state.line))?;
            for call in &state.refused {
                self.call(trace, &oracle, state, call, None)
                    .map_err(at(call.line))?;
            }
        }
        trace.windows().try_for_each(|(pre, call, post)| {
            let checked = self.call(trace, &oracle, pre, call, Some(post));
            checked.map_err(|message| InputError::at(&trace.file, call.line, message))
        })
    }

    fn types(&self, oracle: &Oracle, state: &Recorded) -> Result<(), String> {
        let values = self.values(state);
        for (index, (name, variable)) in self.task.contract().variables.iter().enumerate() {
            let detail = match oracle.holds(Formula::HasType(index), &[], &values) {
                Ok(true) => continue,
                Ok(false) => String::new(),
                Err(error) => format!(" ({error})"),
            };
            let (value, declared) = (&values[index], variable.type_in_words());
            return Err(format!(
                "`{name}` is {value}, which is outside its type `{declared}`{detail}"
            ));
        }
        Ok(())
    }

    fn call(
        &mut self,
        trace: &Trace,
        oracle: &Oracle,
        pre: &Recorded,
        call: &Call,
        post: Option<&Recorded>,
    ) -> Result<(), String> {
        let (name, action) = self.task.contract().action(call.action);
        let (pre, post) = (self.values(pre), post.map(|post| self.values(post)));
        let args: Vec<Value> = decode(&call.args, &self.symbols);
        let choices = oracle.arguments(call.action, &pre);
        if !choices.map_err(|it| it.to_string())?.contains(&args) {
            return Err(format!(
                "the arguments of `{name}` are outside their domains"
            ));
        }
        for (index, rule) in action.forbidden.iter().enumerate() {
            let formula = Formula::Forbidden(call.action, index);
            if let Some(post) = &post
                && oracle
                    .holds_for_step(formula, &args, &pre, post)
                    .map_err(|it| it.to_string())?
            {
                let line = rule.when.line;
                return Err(format!(
                    "the real code takes a step of `{name}` that task.yaml:{line} forbids"
                ));
            }
        }
        let constants = decode(&trace.constants, &self.symbols);
        let situation = (constants, call.action, args, pre);
        let first = || (format!("{}:{}", trace.file, call.line), post.clone());
        let (place, earlier) = self.outcomes.entry(situation).or_insert_with(first);
        if *earlier != post && (action.determined || earlier.is_none() || post.is_none()) {
            return Err(format!(
                "`{name}` has another outcome at {place}, from the same state and arguments; observe what it reads, or make that an argument"
            ));
        }
        Ok(())
    }

    fn values(&self, state: &Recorded) -> Vec<Value> {
        decode(&state.values, &self.symbols)
    }
}
