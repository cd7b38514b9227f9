//! Writes the run that decides one liveness property under its fairness.
//!
//! `WF` and `SF` would be the plain way, but under `ENABLED` TLC evaluates an operator's argument
//! anew at each use, which takes it seconds a state on a spec of nested helpers. So each state is
//! visited twice. On arrival `Run_Survey` is `<<>>`, and the only step is to make it `<<calls>>`,
//! with the calls that are enabled there. The fairness conditions then just look a call up.

use std::collections::BTreeSet;

use task::formulas::Formula;
use task::properties::LeadsTo;
use tla_check::Fairness;

use super::bounded;
use super::driver::{Driver, elements, task_formula};
use crate::invariants::Search;
use crate::limits;

/// Each action with the arguments that it was seen to take, as TLA+ text.
pub(super) type Calls = BTreeSet<(usize, String)>;

/// The run for the task's property at this position.
pub(super) fn driver<'a>(
    search: &'a Search,
    property: usize,
    claim: &LeadsTo,
    calls: &Calls,
) -> Driver<'a> {
    let contract = search.machine.subject.task.contract();
    let fairness_of =
        |&action: &usize| Some((action, claim.fairness.of(contract.action(action).0)?));
    let fair: Vec<_> = search.actions.iter().filter_map(fairness_of).collect();

    let mut driver = bounded::driver(search, false);
    driver.limit_states(2 * bounded::state_limit(search));
    let progress = match search.machine.subject.shows_all() {
        true => "Run_Observed",
        false => "Run_Variables",
    };
    driver.define(&format!(
        "VARIABLE Run_Survey\nRun_Moves == {progress}' # {progress}"
    ));
    let (mut survey, mut conditions) = (String::new(), String::new());
    for (action, fairness) in fair {
        let own = calls.iter().filter(|(it, _)| *it == action);
        let own: Vec<_> = own.map(|(_, args)| args.as_str()).collect();
        driver.data += &format!("Calls{action} == {{{}}}\n", own.join(", "));
        define_fair_step(search, &mut driver, action);
        let noting = noting_calls(search, &mut driver, action);
        survey += &format!("\n  \\/ {noting} /\\ FALSE");
        conditions += &format!(
            "\n  /\\ \\A Run_args \\in Run_Data!Calls{action} : {}",
            condition(action, fairness)
        );
    }

    let args = elements("Run_each", claim.each.len());
    let [whenever, eventually] =
        [Formula::Whenever(property), Formula::Claim(property)].map(|it| task_formula(it, &args));
    let instances = task_formula(Formula::Instances(property), &[]);
    driver.define(&format!(
        r"Run_Stays == UNCHANGED <<Run_Variables, Run_Silent>>
Run_Surveys ==
  \/ Run_Aid!Forget(Run_Silent) /\ FALSE{survey}
  \/ Run_Stays /\ Run_Survey' = <<Run_Aid!Noted(Run_Silent)>>
Run_Step == IF Run_Survey = <<>> THEN Run_Surveys ELSE (Run_Next \/ Run_Stays) /\ Run_Survey' = <<>>
Run_Spec ==
  /\ Run_Init /\ Run_Survey = <<>>
  /\ [][Run_Step]_<<Run_Variables, Run_Silent, Run_Survey>>
  /\ []<>(Run_Survey # <<>> /\ Run_Silent = 0){conditions}
Run_Claim == \A Run_each \in {instances} : (Run_Silent = Run_Silent /\ {whenever}) ~> {eventually}"
    ));
    driver.configure("SPECIFICATION Run_Spec PROPERTY Run_Claim");
    driver
}

/// Defines `Run_FairN(args)`: a call of action N that is within its domains and changes something.
fn define_fair_step(search: &Search, driver: &mut Driver, action: usize) {
    let declared = search.machine.subject.task.contract().action(action).1;
    let args = elements("Run_args", declared.parameters.len());
    let in_domains = args.iter().enumerate().map(|(at, arg)| {
        let domain = task_formula(Formula::Domain(action, at), &args[..at]);
        format!("{arg} \\in {domain} /\\ ")
    });
    driver.define(&format!(
        "Run_Fair{action}(Run_args) == {}{} /\\ Run_Moves",
        in_domains.collect::<String>(),
        driver.call(action, &args)
    ));
}

/// An action that notes each enabled call of this one. With silent steps, a call counts as enabled
/// where it is after a few of them, and only `ENABLED` can look that far.
fn noting_calls(search: &Search, driver: &mut Driver, action: usize) -> String {
    if !search.machine.may_step_silently() {
        let (step, call) = bounded::any_call(search, driver, action);
        return format!("{step} /\\ Run_Moves /\\ Run_Aid!Note({call})");
    }
    let within = |steps: usize| format!("Run_Enabled{action}_{steps}(Run_args)");
    let now = within(0);
    driver.define(&format!("{now} == ENABLED Run_Fair{action}(Run_args)"));
    for steps in 1..=limits::SILENT_STEPS {
        driver.define(&format!(
            "{} == {now} \\/ ENABLED (Run_SilentStep /\\ {}')",
            within(steps),
            within(steps - 1)
        ));
    }
    format!(
        "\\E Run_args \\in Run_Data!Calls{action} : ({} = TRUE) /\\ Run_Aid!Note(<<{action}, Run_args>>)",
        within(limits::SILENT_STEPS)
    )
}

/// The fairness of the call `Run_args`. The weak one is a single `[]<>`, since TLC multiplies out
/// the disjunctions of temporal formulas.
fn condition(action: usize, fairness: Fairness) -> String {
    let is_enabled = format!("<<{action}, Run_args>> \\in Run_Survey[1]");
    let often_taken_or = |if_disabled: &str| {
        format!(
            "[]<><<Run_Survey # <<>> /\\ IF {is_enabled} THEN Run_Fair{action}(Run_args) ELSE {if_disabled}>>_Run_Survey"
        )
    };
    match fairness {
        Fairness::Weak => often_taken_or("Run_Silent = 0"),
        Fairness::Strong => format!(
            "<>[](IF Run_Survey = <<>> \\/ Run_Silent # 0 THEN TRUE ELSE ~({is_enabled})) \\/ {}",
            often_taken_or("FALSE")
        ),
    }
}
