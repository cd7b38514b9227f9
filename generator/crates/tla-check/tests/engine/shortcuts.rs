//! The quick ways to an answer give the one that a plain evaluation would, errors included.

use crate::{check, constant, model, spec, word};

const COUNTER: &str = r#"
---- MODULE Abstract ----
EXTENDS Naturals
VARIABLE n
Tick == n' = (n + 1) % 3
Spec == n = 0 /\ [][Tick]_n
Live == WF_n(Tick)
====
VARIABLES x, tag
vars == <<x, tag>>
Init == x = 0 /\ tag = 0
Up == x' = (x + 1) % 6 /\ UNCHANGED tag
Next == Up \/ (x = 4 /\ tag' = 1 - tag /\ UNCHANGED x)
Idle == Init /\ [][Next]_vars
Weak == Idle /\ WF_vars(Up)
OnlyX == Idle /\ WF_x(x' = (x + 1) % 6)
Mixed == Init /\ [][Up \/ (tag' = "on" /\ x' = (x + 1) % 6)]_vars /\ WF_vars(Up)
Half == INSTANCE Abstract WITH n <- x \div 2
Jumpy == INSTANCE Abstract WITH n <- (x \div 2 + 2 * tag) % 3
Partial == INSTANCE Abstract WITH n <- IF x < 5 THEN x \div 2 ELSE 1 \div (x - 5)
Refines == Half!Spec
Skips == Jumpy!Spec
Fails == Partial!Spec
Ticks == Half!Live
Returns == []<>(x = 0)
Grows == [][x' > x \/ x' = 0]_x
Stays == [][tag' = tag]_vars
"#;

#[test]
fn an_action_that_is_listed_once_for_a_state_judges_each_step_rightly() {
    for (behaviours, property, expected) in [
        ("Idle", "Refines", "ok"),
        ("Idle", "Skips", "liveness"),
        ("Idle", "Fails", "error"),
        ("Idle", "Grows", "ok"),
        ("Idle", "Stays", "liveness"),
        ("Idle", "Ticks", "liveness"),
        ("Weak", "Ticks", "ok"),
        ("Idle", "Returns", "liveness"),
        ("Weak", "Returns", "ok"),
        ("OnlyX", "Returns", "ok"),
        ("Mixed", "Returns", "error"),
    ] {
        let configuration = format!("SPECIFICATION {behaviours} PROPERTY {property}");
        let outcome = check(COUNTER, &configuration, |_| {});
        assert_eq!(word(&outcome.verdict), expected, "{configuration}");
    }
}

#[test]
fn a_binder_passes_over_no_element_that_counts_or_is_an_error() {
    let mail =
        "Mail == {[a |-> 1, b |-> 1], [a |-> 2, b |-> 2], [a |-> 3, b |-> 1], [a |-> 2, c |-> 0]}";
    for (expression, expected) in [
        (r"Cardinality({m \in Mail : m.a = 2})", Some("2")),
        (r"Cardinality({m \in Mail : m.a # 2})", Some("2")),
        (r"Cardinality({m \in Mail : m.a = m.a})", Some("4")),
        (r"\A m \in Mail : m.a = 3 => m.b = 1", Some("TRUE")),
        (r"\A m \in Mail : m.a = 3 /\ m.b = 1", Some("FALSE")),
        (r"\E m \in Mail : m.a = 7 => FALSE", Some("TRUE")),
        (r"\E m \in Mail : m.b = 7", None),
        (r#"\E m \in Mail : m.a = "x""#, None),
        (
            r"{p \in {<<1, 1>>, <<1, 2>>, <<2, 1>>} : p[2] = 1}",
            Some("{<<1, 1>>, <<2, 1>>}"),
        ),
    ] {
        let spec = spec(&format!("{mail}\nAnswer == {expression}"));
        let answer = constant(&model(&spec, ""), "Answer").ok();
        assert_eq!(
            answer.map(|it| it.to_string()).as_deref(),
            expected,
            "{expression}"
        );
    }
}
