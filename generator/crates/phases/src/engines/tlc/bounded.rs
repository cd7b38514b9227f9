//! Writes the machine that P4 searches: the contract's actions and the spec's silent steps, from the
//! starting states and within the bounds.

use task::formulas::Formula;
use task::text::tuple;

use super::driver::{Driver, task_formula};
use crate::invariants::Search;
use crate::limits;

/// Defines `Run_Init` and `Run_Next`. `Run_Silent` counts the silent steps since the last action.
/// With `says_calls`, the run prints each call that it takes, once.
pub(super) fn driver<'a>(search: &'a Search, says_calls: bool) -> Driver<'a> {
    let machine = search.machine;
    let mut driver = Driver::of_machine(machine);
    let starts = search.starts.iter().map(|it| tuple(it.state.iter()));
    driver.data += &format!("Starts == {}\n", tuple(starts));
    driver.define(&format!(
        "VARIABLE Run_Silent\nRun_Variables == {}",
        tuple(driver.variables())
    ));
    let start = driver.assign("Run_Data!Starts[Run_at]");
    driver.define(&format!(
        "Run_Init == Run_Silent = 0 /\\ \\E Run_at \\in DOMAIN Run_Data!Starts : {start}"
    ));

    let mut next = "Run_Next ==\n  \\/ FALSE".to_owned();
    for &action in &search.actions {
        let (step, call) = any_call(search, &driver, action);
        next += &format!("\n  \\/ {step} /\\ Run_Silent' = 0");
        if says_calls {
            next += &format!(" /\\ Run_Aid!SayIfNew(\"call\", {call})");
        }
    }
    if machine.may_step_silently() {
        let others = driver.disjuncts(None, machine.actions.callers.iter().flatten());
        driver.define(&format!(
            "Run_SilentStep == {others} /\\ Run_Observed' = Run_Observed"
        ));
        let most = limits::SILENT_STEPS;
        next += &format!(
            "\n  \\/ Run_Silent # {most} /\\ Run_SilentStep /\\ Run_Silent' = Run_Aid!Plus(Run_Silent, 1)"
        );
    }
    driver.define(&next);
    driver.define(&format!(
        "Run_Bounds == {}",
        task_formula(Formula::Constraint(search.bounds), &[])
    ));
    driver.configure("CONSTRAINT Run_Bounds");
    driver
}

/// A step of the action with any arguments in its domains. What is joined to it may use the second
/// text, which is the pair of the action's number and those arguments.
pub(super) fn any_call(search: &Search, driver: &Driver, action: usize) -> (String, String) {
    let declared = search.machine.subject.task.contract().action(action).1;
    let args: Vec<_> = (0..declared.parameters.len())
        .map(|at| format!("Run_arg{at}"))
        .collect();
    let quantifiers = args.iter().enumerate().map(|(at, arg)| {
        let domain = task_formula(Formula::Domain(action, at), &args[..at]);
        format!("\\E {arg} \\in {domain} : ")
    });
    (
        quantifiers.collect::<String>() + &driver.call(action, &args),
        format!("<<{action}, {}>>", tuple(&args)),
    )
}

/// TLC counts states, not observations.
pub(super) fn state_limit(search: &Search) -> usize {
    match search.machine.has_hidden_variables() {
        true => 3 * search.observations,
        false => search.observations,
    }
}
