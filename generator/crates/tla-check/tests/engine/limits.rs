//! Endless recursion and huge values end in an error of the spec's, on the stack that the crate asks for.

use tla_check::{ErrorKind, Evaluator, Value, Verdict};

use crate::{STEPS, check, model, spec, with_stack};

fn stops_with(message: &'static str, bodies: &'static [&str]) {
    with_stack(move || {
        for body in bodies {
            let text = format!("VARIABLE x\nRECURSIVE R(_)\nInit == x = 0\n{body}");
            let outcome = check(&text, "INIT Init NEXT Next", |it| it.max_steps = 3_000_000);
            match outcome.verdict {
                Verdict::Error(error) if error.message().contains(message) => {}
                other => panic!("{body}: {other:?}"),
            }
        }
    });
}

#[test]
fn endless_recursion_is_an_error_by_every_route() {
    stops_with(
        "nested more than",
        &[
            "R(n) == R(n + 1)  Next == x' = R(x)",
            "R(n) == R(n)  Next == R(x) /\\ x' = x",
            "R(n) == \\E k \\in {n} : R(k)  Next == R(x) /\\ x' = x",
            "R(n) == \\E j, k \\in {n} : x' = k /\\ R(j)  Next == R(x)",
            "R(n) == \\E k \\in {n} : (x' = k /\\ FALSE) \\/ R(k)  Next == R(x)",
            "R(n) == ENABLED R(n)  Next == R(x) /\\ x' = x",
            "R(n) == [{n} -> R(n)]  Next == x' \\in R(x)",
            "R(n) == {k \\in R(n) : TRUE} \\cup Nat  Next == x \\in R(x) /\\ x' = x",
            "R(n) == [k \\in {1} |-> R(n)[1]]  Next == x' = R(x)",
            "R(n) == [<<1>> EXCEPT ![1] = R(n)]  Next == x' = R(x)",
            "R(n) == SelectSeq(<<1>>, LAMBDA k : R(n))  Next == x' = R(x)",
            "R(n) == LET f[k \\in Nat] == f[k + 1] IN f[n]  Next == x' = R(x)",
            "R(n) == R(n)  Next == UNCHANGED R(x)",
            "R(n) == <<n>>  Next == x' = R(x)",
            "RECURSIVE Own  Own == Own  R(n) == n  Next == Own' = 1",
        ],
    );
}

#[test]
fn a_huge_value_is_refused_before_it_is_built() {
    stops_with(
        "too large",
        &[
            "R(n) == SUBSET (n..40)  Next == x' = R(x)",
            "R(n) == n..2000000000  Next == x' = R(x)",
            "R(n) == [n..20 -> n..20]  Next == x' = R(x)",
            "R(n) == [k \\in n..2000000000 |-> 0]  Next == x' = R(x)",
            "R(n) == Permutations(n..30)  Next == x' = R(x)",
            "R(n) == IF n = 60 THEN 0 ELSE LET v == R(n + 1) IN <<v, v>>  Next == x' = R(x)",
            "R(n) == IF n = 60 THEN \"a\" ELSE LET v == R(n + 1) IN v \\o v  Next == x' = R(x)",
        ],
    );
}

#[test]
fn a_long_computation_runs_out_of_steps() {
    stops_with(
        "steps ran out",
        &[
            "R(n) == \\E S \\in SUBSET (n..60) : FALSE  Next == R(x) /\\ x' = x",
            "R(n) == IF n = 60 THEN 0 ELSE R(n + 1) * R(n + 1)  Next == x' = R(x)",
        ],
    );
}

#[test]
fn a_recursion_two_thousand_deep_is_evaluated() {
    with_stack(|| {
        let body = "RECURSIVE Sum(_)  Sum(n) == IF n = 0 THEN 0 ELSE n + Sum(n - 1)
                    ASSUME Sum(2000) = 2001000";
        assert!(matches!(check(body, "", |_| {}).verdict, Verdict::Ok));
    });
}

/// A value of about 1.5 million parts, which takes few steps and little memory.
const HEAVY: &str = "Heavy(n) == LET row == [i \\in 1..1000 |-> n] IN [j \\in 1..1500 |-> row]";

#[test]
fn a_model_keeps_only_so_many_constants() {
    let spec = spec(&format!(
        "{HEAVY}  A == Heavy(1)  B == Heavy(2)  C == Heavy(3)"
    ));
    let model = model(&spec, "");
    let is_kept = |name: &str| {
        let steps = || {
            let mut evaluator = Evaluator::new(&model, STEPS);
            evaluator
                .evaluate(&model.operator(name).unwrap(), &[], &[])
                .unwrap();
            STEPS - evaluator.steps_left()
        };
        steps() > 10 * steps()
    };
    assert_eq!(["A", "B", "C"].map(is_kept), [true, true, false]);
}

#[test]
fn the_registers_hold_only_so_much_unless_the_spec_is_being_checked() {
    let body = format!("{HEAVY}  Set(k) == TLCSet(k, Heavy(k))  ASSUME \\A k \\in 1..4 : Set(k)");
    let spec = spec(&body);
    let model = model(&spec, "");
    let set = |register: i32| {
        let mut evaluator = Evaluator::new(&model, STEPS);
        let result = evaluator.holds(
            &model.operator("Set").unwrap(),
            &[Value::from(register)],
            &[],
        );
        result.map_err(|error| error.kind().clone())
    };
    let full = Err(ErrorKind::ValueTooLarge);
    assert_eq!([1, 2, 2, 3].map(set), [Ok(true), Ok(true), Ok(true), full]);
    assert!(matches!(check(&body, "", |_| {}).verdict, Verdict::Ok));
}
