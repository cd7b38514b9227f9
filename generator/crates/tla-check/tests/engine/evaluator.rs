//! The interface that scoring uses: operators, actions and reasons, in states of the caller's.

use std::ops::ControlFlow::{Break, Continue};

use tla_check::{ErrorKind, Evaluator, Model, Symbols, Value};

use crate::{STEPS, config, constant, model, spec};

const LOCK: &str = r#"
CONSTANT Threads
VARIABLES owner, waiting
Init == owner = 0 /\ waiting = {}
IsFree == owner = 0
Wait(t) == t \notin waiting /\ waiting' = waiting \cup {t} /\ UNCHANGED owner
Enter(t) == \/ t > 9 /\ UNCHANGED <<owner, waiting>>
            \/ /\ t \in waiting
               /\ IsFree
               /\ owner' = t
               /\ waiting' = waiting \ {t}
Leave == owner # 0 /\ owner' = 0
Next == \/ \E t \in Threads : Wait(t)
        \/ \E t \in waiting : LET u == t IN Enter(u)
        \/ Leave
Spec == Init /\ [][Next]_<<owner, waiting>> /\ WF_owner(Leave)
"#;
const CONFIG: &str = "CONSTANT Threads = {1, 2} SPECIFICATION Spec";

fn state(owner: i32, waiting: &[i32]) -> Vec<Value> {
    vec![
        owner.into(),
        Value::set(waiting.iter().copied().map(Value::from)),
    ]
}

#[test]
fn next_splits_through_quantifiers_over_the_state() {
    let model = model(&spec(LOCK), CONFIG);
    let names = |opaque: &[&str]| -> Vec<String> {
        let actions = model.actions(&model.next().unwrap(), opaque);
        actions
            .iter()
            .map(|action| action.name().to_owned())
            .collect()
    };
    assert_eq!(names(&[]), ["Wait", "Enter", "Enter", "Leave"]);
    assert_eq!(names(&["Enter"]), ["Wait", "Enter", "Leave"]);

    let enter = &model.actions(&model.next().unwrap(), &[])[2];
    assert_eq!(enter.calls(), ["Enter", "IsFree", "Next", "Spec"]);
    let mut successors = Vec::new();
    let visit = |next: &[Value]| {
        successors.push(next.to_vec());
        Continue(())
    };
    Evaluator::new(&model, STEPS)
        .action_successors(enter, &state(0, &[1, 2]), visit)
        .unwrap();
    assert_eq!(successors, [state(1, &[2]), state(2, &[1])]);
}

#[test]
fn a_disabled_action_names_the_conjunct_on_its_furthest_branch() {
    let spec = spec(LOCK);
    let model = model(&spec, CONFIG);
    let reason = |state: Vec<Value>| {
        let enter = model.operator("Enter").unwrap();
        let span = Evaluator::new(&model, STEPS).why_disabled(&enter, &[1.into()], &state);
        span.unwrap().map(|span| spec.sources.text(span))
    };
    assert_eq!(reason(state(2, &[1])), Some("owner = 0"));
    assert_eq!(reason(state(0, &[])), Some("t > 9"));
    assert_eq!(reason(state(0, &[1])), None);
}

#[test]
fn an_unassigned_variable_is_blamed_on_its_action_unless_the_caller_stops_first() {
    let spec = spec(LOCK);
    let model = model(&spec, CONFIG);
    let successors = |flow| {
        Evaluator::new(&model, STEPS).successors(
            &model.next().unwrap(),
            &[],
            &state(1, &[]),
            |_| flow,
        )
    };
    assert!(successors(Break(())).is_ok());
    let error = successors(Continue(())).unwrap_err();
    assert_eq!(
        error.message(),
        "this action gives no next value to waiting"
    );
    assert_eq!(
        spec.sources.text(error.span().unwrap()),
        r"owner # 0 /\ owner' = 0"
    );
}

#[test]
fn values_pass_between_models_that_share_symbols() {
    let symbols = Symbols::new();
    let first = Model::new(
        &spec(r#"V == [b |-> {"y", "x"}, a |-> 1]"#),
        &config(""),
        &symbols,
    );
    let values = [("C".to_owned(), constant(&first.unwrap(), "V").unwrap())];
    let second = spec(r#"CONSTANTS C, Unused  Same == C = [a |-> 1, b |-> {"x", "y"}]"#);
    let second = Model::with_values(&second, &config("CONSTANT C = 1"), &symbols, &values).unwrap();
    assert_eq!(constant(&second, "Same").unwrap(), true.into());
    assert_eq!(second.unassigned_constants(), ["Unused"]);
}

#[test]
fn a_fault_matters_only_where_it_is_evaluated() {
    let model = model(
        &spec("Gap == JavaTime  Fault == 1 \\div 0  Fine == TRUE \\/ Gap = Fault"),
        "",
    );
    assert_eq!(constant(&model, "Fine").unwrap(), true.into());
    assert_eq!(
        constant(&model, "Fault").unwrap_err().kind(),
        &ErrorKind::Invalid("division by zero".to_owned())
    );
    let gap = constant(&model, "Gap").unwrap_err();
    assert!(!gap.kind().is_spec_fault());
    assert!(gap.message().contains("`JavaTime`"));
}

#[test]
fn a_budget_is_spent_exactly() {
    let model = model(&spec("All(n) == \\A k \\in 1..n : k > 0"), "");
    let all = model.operator("All").unwrap();
    let mut evaluator = Evaluator::new(&model, STEPS);
    evaluator.holds(&all, &[50.into()], &[]).unwrap();
    let cost = STEPS - evaluator.steps_left();
    let within = |steps| Evaluator::new(&model, steps).holds(&all, &[50.into()], &[]);
    assert!(within(cost).unwrap());
    assert_eq!(within(cost - 1).unwrap_err().kind(), &ErrorKind::OutOfSteps);
}
