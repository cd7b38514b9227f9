//! What the resolved tree holds: grouping, expanded instances, levels and the order of strings.
//! The evaluator relies on each of these.

use tla_syntax::{ExprKind, Level, Source, analyze};

use crate::printer::body_of;
use crate::{accepted, module};

const PRELUDE: &str = "EXTENDS Integers, Sequences\nCONSTANTS a, b, c\nVARIABLE x\n";

#[track_caller]
fn check(text: &str, grouped: &str) {
    assert_eq!(
        body_of(&accepted(&format!("{PRELUDE}{text}")), "D"),
        grouped
    );
}

#[test]
fn operators_group_by_precedence() {
    check("D == a + b * c - 1", "(a + ((b * c) - 1))");
    check("D == a - b - c", "((a - b) - c)");
    check("D == -a ^ 2 + b", "((- (a ^ 2)) + b)");
    check(r"D == ~ a = b /\ c => a", r"(((~ (a = b)) /\ c) => a)");
    check(r"D == a \X b \X (c \X a)", r"(a \X b \X (c \X a))");
    check("D == x[a, b].f'", "(x[<<a, b >>].f')");
    check(
        "D == 1 + IF a THEN b ELSE c + 1",
        "(1 + (IF a THEN b ELSE (c + 1)))",
    );
    check(
        r"D ≜ ∀ y ∈ a : y ≤ \hFF ∧ ¬b",
        r"(\A y \in a : ((y \leq 255) /\ (~ b)))",
    );
}

#[test]
fn bullets_group_by_column() {
    check(
        "D == \\/ /\\ a\n        /\\ b\n     \\/ c",
        r"((a /\ b) \/ c)",
    );
    check("D == /\\ a\n     /\\ b\n     => c", r"((a /\ b) => c)");
    check("D == /\\ a\n     /\\ b\n        => c", r"(a /\ (b => c))");
    check("D ==\n\t/\\ a \\/ b\n        /\\ c", r"((a \/ b) /\ c)");
}

#[test]
fn sugar_is_removed() {
    check(
        r"D == \E y, z \in a : y = z",
        r"(\E y \in a, z \in a : (y = z))",
    );
    check("D == [x EXCEPT !.f[1] = @]", r#"[x EXCEPT !["f"][1] = @]"#);
    check("D == SelectSeq(a, Len)", "SelectSeq(a, LAMBDA _ : Len(_))");
    check("D == name :: (a)", "a");
}

#[test]
fn a_subexpression_becomes_a_definition() {
    check(r"E == a /\ b /\ c  D == E!1", r"(LET E == (a /\ b) IN E)");
    check(
        r"E(p) == \A y \in a : l(y) :: y = p  D == E(1)!l(2)",
        "(LET E(p, y) == (y = p) IN E(1, 2))",
    );
    check(
        "E == LET k == 1 IN k + 2  D == E!1!1",
        "(LET E == (LET k == 1 IN k) IN E)",
    );
}

#[test]
fn an_instance_is_expanded() {
    let inner = "---- MODULE Inner ----\nCONSTANT k\nVARIABLE v\nPure == 7\nStep(n) == v' = <<k, n>>\n====\n";
    let spec = accepted(&format!(
        "{inner}VARIABLE x\nI(p) == INSTANCE Inner WITH k <- 3, v <- x[p]\nD == <<I(1)!Step(2), I(1)!Pure>>"
    ));
    assert_eq!(body_of(&spec, "D"), "<<Step(1, 2), Pure >>");
    assert_eq!(body_of(&spec, "I!Step"), "((v(p)') = <<3, n >>)");
    assert_eq!((spec.variables.len(), spec.constants.len()), (1, 0));
    assert_eq!(spec[spec.definition("I!Step").unwrap()].module, "Inner");
}

#[test]
fn a_module_extended_twice_counts_once() {
    let loader = |name: &str| {
        let body = if name == "Base" {
            "VARIABLE x ASSUME TRUE"
        } else {
            "EXTENDS Base"
        };
        Some(Source::new(
            name,
            format!("---- MODULE {name} ---- {body} ===="),
        ))
    };
    let spec = analyze("dir/M.tla", &module("EXTENDS Left, Right"), &loader).unwrap();
    assert_eq!(
        (
            spec.variables.len(),
            spec.assumptions.len(),
            spec.warnings.len()
        ),
        (1, 1, 0)
    );
}

#[test]
fn a_module_may_follow_the_root_in_its_file() {
    let spec = accepted("EXTENDS Later\n====\n---- MODULE Later ----\nD == 1");
    assert_eq!(
        spec.sources
            .start(spec[spec.definition("D").unwrap()].span)
            .line,
        5
    );
}

#[test]
fn levels_are_exact_even_where_sany_understates_them() {
    let level = |text: &str| {
        let spec = accepted(&format!("{PRELUDE}{text}"));
        spec[spec.definition("D").unwrap()].level
    };
    assert_eq!(level("D == ENABLED (x' = a)"), Level::State);
    assert_eq!(
        level("First(p, q) == p  D == First(a, x')"),
        Level::Constant
    );
    assert_eq!(
        level("RECURSIVE D, E  D == E  E == x' = 1 \\/ D"),
        Level::Action
    );
    assert_eq!(level("D == 2 * x  ASSUME D = 2"), Level::State);
    let spec = accepted(r"VARIABLE x  f[n \in {1}] == <<x, f[n]>>");
    let call = spec
        .exprs
        .iter()
        .find(|expr| matches!(expr.kind, ExprKind::Call(..)));
    assert_eq!(call.unwrap().level, Level::State);
}

#[test]
fn identifiers_are_ordered_before_strings() {
    let spec = accepted(r#"D == <<"second", "first", "third", [first |-> 1]>>"#);
    let position = |text| spec.strings.iter().position(|known| known == text).unwrap();
    assert!(position("first") < position("second") && position("second") < position("third"));
}
