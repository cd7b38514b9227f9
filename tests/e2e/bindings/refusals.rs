//! A binding says how to read a spec, and is refused wherever it would change it.

use super::*;

/// Asserts that each edit of the binding is refused on this line, for this cause.
#[track_caller]
fn refused(cases: &[(&str, &str, u32, &str)]) {
    for &(from, to, line, cause) in cases {
        let place = format!("latch.yaml:{line}: ");
        let output = latch(&[], &[(from, to)]).run(SCORE);
        assert!(output.exits(2).says(&[&place, cause]).stdout.is_empty());
    }
}

#[test]
fn a_binding_cannot_add_a_guard() {
    const GUARD: &str = "cannot add a guard";
    refused(&[
        ("Retry(t)", r"Retry(t) /\ owner = Nobody", 18, GUARD),
        ("Retry(t)", r"owner = Nobody /\ Retry(t)", 18, GUARD),
        (
            "Retry(t)",
            "Retry(IF owner = Nobody THEN t ELSE Nobody)",
            18,
            GUARD,
        ),
        (
            "Retry(t)",
            r#"Retry(IF t = "t1" THEN t ELSE Nobody)"#,
            18,
            GUARD,
        ),
        ("Free(t, _)", "Free(owner, _)", 20, "reads the state"),
        ("Free(t, _)", "Free(t, 0)", 20, GUARD),
        ("    - Retry(t)", "    - {step: Retry(t), when: x}", 18, ""),
        (
            "actions:",
            "constraint: waiting = {}\nactions:",
            12,
            "unknown key `constraint`",
        ),
        (
            "  Nobody: Nobody",
            "  Nobody: Nobody\n  Busy: FALSE",
            5,
            "cannot redefine",
        ),
    ]);
}

#[test]
fn a_binding_cannot_add_an_effect() {
    refused(&[
        (
            "Free(t, _)",
            r"Free(t, _) /\ warmth' = 0",
            20,
            "cannot add a guard or an effect",
        ),
        ("Free(t, _)", "Free(t, warmth')", 20, "cannot add an effect"),
        (
            "lastCall: last",
            "lastCall: last'",
            10,
            "cannot add an effect",
        ),
        (
            "lastCall: last",
            "lastCall: IF TLCSet(1, last) THEN last ELSE 0",
            10,
            "`TLCSet`",
        ),
        (
            "lastCall: last",
            "lastCall: last) VARIABLE extra Rest == (0",
            10,
            "more than one expression",
        ),
        ("Retry(t)", "Busy(t)", 18, "no whole disjunct of `Next`"),
    ]);
}

#[test]
fn a_mistake_is_named_with_its_line_and_the_way_out() {
    refused(&[
        ("format: 1", "format: 2", 1, "upgrade sysmobench"),
        ("  Cpus: Threads\n", "", 1, "gives a value to `Cpus`"),
        ("Cpus: Threads", "Cpus: Threads[1]", 3, ""),
        ("Cpus: Threads", "Cpu: Threads", 3, "did you mean `Cpus`"),
        ("Nobody: Nobody", "Nobody: \"none\"", 4, "'\"none\"'"),
        (
            "lastCall: last",
            "lastcall: last",
            10,
            "did you mean `lastCall`",
        ),
        ("lastCall: last", "lastCall: lost", 10, "`lost`"),
        ("lastCall: last", "lastCall: Cpus", 10, "reads no variable"),
        ("\\in waiting THEN", "\\in wanting THEN", 9, "`wanting`"),
        (
            "'{c \\in Cpus : Busy(c)}'",
            "{c \\in Cpus : Busy(c)}",
            11,
            "single quotes",
        ),
        ("Spin(t):", "Spun(t):", 17, "did you mean `Spin`"),
        ("Spin(t):", "Spin(t, u):", 17, "the contract has `Spin(t)`"),
        ("Spin(t):", "Spin(owner):", 17, "another name"),
        ("Retry(t)", "Retri(t)", 18, "did you mean `Retry`"),
        ("Free(t, _)", "Free(t)", 20, "the spec has `Free(c, w)`"),
        (
            "Free(t, _)",
            r"'\E w \in 0..1 : Free(t, w)'",
            20,
            "write `_`",
        ),
    ]);
}

#[test]
fn a_refused_binding_files_no_run() {
    let sandbox = latch(&[], &[("Retry(t)", "Busy(t)")]);
    let line = "submit latch.tla --task spin --entry old --binding latch.yaml";
    sandbox.run(line).exits(2).says(&["latch.yaml:18"]);
    assert!(!sandbox.path("data/submissions/old").exists());
}
