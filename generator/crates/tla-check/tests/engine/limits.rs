//! Endless recursion and huge values end in an error of the spec's, on the stack that the crate asks for.

use tla_check::Verdict;

use crate::{check, with_stack};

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
