//! What a search reports beyond its verdict: traces, bounds, and sameness across workers.

use tla_check::{Options, Outcome, Simulation, Verdict};

use crate::{check, word};

const GRID: &str = r#"
VARIABLES at, trail
vars == <<at, trail>>
Init == at = [k \in 1..4 |-> 0] /\ trail = "s"
Up(k) == at[k] < 7 /\ at' = [at EXCEPT ![k] = @ + 1] /\ trail' = "k" \o ToString(k)
Reset == (\A k \in 1..4 : at[k] = 7) /\ at' = [at EXCEPT ![4] = 5] /\ UNCHANGED trail
Next == Reset \/ \E k \in 1..4 : Up(k)
Spec == Init /\ [][Next]_vars /\ WF_vars(Next)
Low == at[1] + at[2] + at[3] < 17
Divides == 1 \div (at[2] + at[3] + at[4] - 16) < 9
Settles == <>[](at[4] = 7)
Returns == []<>(at[4] = 7)
Position == at
Noisy == at[1] + at[2] + at[3] + at[4] # 20 \/ PrintT(<<at, trail>>)
"#;

fn actions(outcome: &Outcome) -> Vec<&str> {
    let steps = outcome.trace.steps.iter();
    steps.filter_map(|step| step.action.as_deref()).collect()
}

#[test]
fn the_number_of_workers_changes_nothing() {
    for (checks, max_states, verdict) in [
        ("PROPERTY Returns", u64::MAX, "ok"),
        ("PROPERTY Settles", u64::MAX, "liveness"),
        ("INVARIANT Low", u64::MAX, "invariant"),
        ("INVARIANT Divides", u64::MAX, "error"),
        ("VIEW Position INVARIANT Low", u64::MAX, "invariant"),
        ("INVARIANT Noisy", u64::MAX, "ok"),
        ("", 5000, "bounded"),
    ] {
        let run = |workers| {
            let adjust = |it: &mut Options| (it.workers, it.max_states) = (workers, max_states);
            check(GRID, &format!("SPECIFICATION Spec {checks}"), adjust)
        };
        assert_eq!(word(&run(1).verdict), verdict, "{checks}");
        assert_eq!(format!("{:?}", run(1)), format!("{:?}", run(3)), "{checks}");
    }
}

#[test]
fn a_counterexample_is_shortest_and_names_its_actions() {
    let outcome = check(GRID, "SPECIFICATION Spec INVARIANT Low", |_| {});
    assert!(matches!(&outcome.verdict, Verdict::Invariant(claim) if claim.name == "Low"));
    assert_eq!(actions(&outcome), ["Up"; 17]);
    assert_eq!(
        outcome.trace.steps[17].state[0].to_string(),
        "<<7, 7, 3, 0>>"
    );
}

#[test]
fn a_lasso_loops_through_the_violation() {
    let outcome = check(GRID, "SPECIFICATION Spec PROPERTY Settles", |_| {});
    let cycle = &outcome.trace.steps[outcome.trace.loops_to.unwrap()..];
    let mut positions: Vec<_> = cycle.iter().map(|step| step.state[0].to_string()).collect();
    positions.sort();
    assert_eq!(
        positions,
        ["<<7, 7, 7, 5>>", "<<7, 7, 7, 6>>", "<<7, 7, 7, 7>>"]
    );
    assert_eq!(
        outcome.trace.to_itf()["loop"],
        outcome.trace.loops_to.unwrap()
    );
}

#[test]
fn the_edge_of_a_bounded_search_is_no_place_to_stutter() {
    let body =
        "VARIABLE x  Spec == x = 0 /\\ [][x' = x + 1]_x /\\ WF_x(x' = x + 1)  Far == <>(x > 99)";
    let outcome = check(body, "SPECIFICATION Spec PROPERTY Far", |it| {
        it.max_states = 50
    });
    assert_eq!(
        (word(&outcome.verdict), outcome.statistics.distinct_states),
        ("bounded", 50)
    );
}

#[test]
fn print_is_heard_before_the_first_state_and_after_the_last() {
    let body = r#"VARIABLE x  Init == x = 0  Next == x' = x  Done == PrintT("after")
                  Faulty == PrintT("before") /\ x = 1 \div 0"#;
    let printed = |configuration| check(body, configuration, |_| {}).printed;
    assert_eq!(printed("INIT Faulty NEXT Next"), [r#""before""#]);
    assert_eq!(
        printed("INIT Init NEXT Next POSTCONDITION Done"),
        [r#""after""#]
    );
}

#[test]
fn a_violation_of_liveness_ends_an_endless_search() {
    let body = "VARIABLE x  Init == x = 0  Next == x' = x + 1  Moves == <>(x = 1)";
    let outcome = check(body, "INIT Init NEXT Next PROPERTY Moves", |_| {});
    assert_eq!(
        (word(&outcome.verdict), outcome.trace.loops_to),
        ("liveness", Some(0))
    );
}

#[test]
fn a_simulation_follows_its_seed() {
    let run = |checks: &str, seed| {
        let simulation = Some(Simulation {
            seed,
            walks: 5,
            depth: 40,
        });
        check(GRID, &format!("SPECIFICATION Spec {checks}"), |it| {
            it.simulation = simulation
        })
    };
    assert_eq!(word(&run("", 1).verdict), "bounded");
    assert_eq!(word(&run("INVARIANT Low", 1).verdict), "invariant");
    let trace = |seed| run("INVARIANT Low", seed).trace.to_itf();
    assert_eq!(trace(1), trace(1));
    assert_ne!(trace(1), trace(2));
}

#[test]
fn a_symmetry_never_gives_a_temporal_property_a_plain_pass() {
    let body = r"CONSTANT S  VARIABLE x
        Last == CHOOSE s \in S : s # CHOOSE t \in S : TRUE
        Next == IF x \in {1, 2} THEN x' \in S ELSE x' = IF x = Last THEN 1 ELSE 2
        Spec == x \in S /\ [][Next]_x /\ WF_x(Next)
        All == Permutations(S)  Returns == []<>(x \in S)  Favours == []<>(x = 2)";
    let outcome = |property: &str| {
        let configuration =
            format!("CONSTANT S = {{a, b}} SPECIFICATION Spec SYMMETRY All PROPERTY {property}");
        check(body, &configuration, |_| {})
    };
    let confirmed = outcome("Returns");
    assert!(matches!(confirmed.verdict, Verdict::Ok));
    assert!(confirmed.warnings[0].message().contains("checked again"));
    let Verdict::Undecided(error) = outcome("Favours").verdict else {
        panic!("the symmetry hides a violation");
    };
    assert!(error.message().contains("`Favours`"), "{error}");
}

#[test]
fn an_alias_rewrites_the_counterexample_or_says_why_not() {
    let body = r"VARIABLE x  Init == x = 0  Next == x' = x + 1  Small == x < 2
        Shown == [twice |-> 2 * x, gain |-> x' - x]  Broken == [ratio |-> 1 \div x]";
    let outcome = |alias: &str| {
        check(
            body,
            &format!("INIT Init NEXT Next INVARIANT Small ALIAS {alias}"),
            |_| {},
        )
    };
    let shown = outcome("Shown").trace;
    let states: Vec<_> = shown
        .steps
        .iter()
        .map(|it| format!("{:?}", it.state))
        .collect();
    assert_eq!(shown.variables, ["twice", "gain"]);
    assert_eq!(states, ["[0, 1]", "[2, 1]", "[4, 0]"]);
    let broken = outcome("Broken");
    assert_eq!(broken.trace.variables, ["x"]);
    assert!(broken.warnings[0].message().contains("division by zero"));
}

#[test]
fn a_state_may_have_more_variables_than_a_word_has_bits() {
    let names: Vec<_> = (0..70).map(|at| format!("v{at}")).collect();
    let init: Vec<_> = names.iter().map(|name| format!("{name} = 0")).collect();
    let flip = |flipped: &str| {
        let others = names.iter().filter(|name| *name != flipped).cloned();
        format!(
            r"(UNCHANGED <<{}>> /\ {flipped}' = 1 - {flipped})",
            Vec::from_iter(others).join(", ")
        )
    };
    let body = format!(
        "VARIABLES {}  Init == {}  Next == {}  Apart == v65 + v69 < 2",
        names.join(", "),
        init.join(r" /\ "),
        ["v0", "v63", "v65", "v69"].map(flip).join(r" \/ "),
    );
    assert_eq!(
        check(&body, "INIT Init NEXT Next", |_| {})
            .statistics
            .distinct_states,
        16
    );
    let violated = check(&body, "INIT Init NEXT Next INVARIANT Apart", |_| {});
    assert_eq!(
        (word(&violated.verdict), violated.trace.steps.len()),
        ("invariant", 3)
    );
}
