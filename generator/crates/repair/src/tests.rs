//! Each rule on a small text, with the value that the mended text must have; and the rules' reach.

use std::path::Path;

use task::Submission;
use tla_check::{Evaluator, Model, Symbols};
use tla_syntax::Config;

use crate::{guard, syntax};

fn module(body: &str) -> Submission {
    Submission::new(
        format!("---- MODULE m ----\nEXTENDS Naturals, Sequences\n{body}\n====\n"),
        None,
    )
}

fn mended(mut submission: Submission) -> Option<Submission> {
    syntax::mend(&mut submission, &mut Vec::new());
    submission.analyze().is_ok().then_some(submission)
}

/// The value of `X` after the rules, in a text that is rejected before them.
#[track_caller]
fn value(body: &str) -> String {
    assert!(module(body).analyze().is_err(), "already accepted:\n{body}");
    let spec = mended(module(body)).unwrap_or_else(|| panic!("not mended:\n{body}"));
    let spec = spec.analyze().unwrap();
    let model = Model::new(&spec, &Config::default(), &Symbols::new()).unwrap();
    let value = Evaluator::new(&model, 100_000).evaluate(&model.operator("X").unwrap(), &[], &[]);
    value.unwrap().to_string()
}

#[test]
fn each_rule_gives_the_meaning_that_was_written() {
    for (body, expected) in [
        ("X == Cardinality({1, 2})", "2"),
        ("X == Max(1, 2) + MIN({5, 7})", "7"),
        ("X == A + 1\nA == B\nB == 2", "3"),
        ("F(n) == IF n = 0 THEN 1 ELSE n * F(n - 1)\nX == F(3)", "6"),
        ("Head(s) == 9\nX == Head(<<1>>)", "9"),
        ("A == 1\nA == 1\nX == A", "1"),
        ("n == 5\nX == (CHOOSE n \\in {n + 1} : n > 0) + n", "11"),
        ("n == 5\nF(n) == [n |-> n].n\nX == F(1) + n", "6"),
        ("n == 5\nX == {n + 1 : n \\in {n}}", "{6}"),
        ("X == 1 != 2 /\\ 1 \\neq 1", "FALSE"),
        ("X == {1, 2} \\setminus {1}", "{2}"),
        ("X == [[a |-> 1] EXCEPT !a = 2].a", "2"),
        ("F() == 1\nX == F()", "1"),
        ("X == LET a = 1 IN a", "1"),
        ("X == {a \\in 1..3 | a > 2}", "{3}"),
        ("X == \\E s \\subseteq {1} \\cup {2} : s = {2}", "TRUE"),
        ("X == CASE FALSE -> 1\n  OTHER -> 2", "2"),
        (
            "X == LET a == 1\n  b = a + 1,\n  c == b + 1\n  LET d == c + 1 IN d",
            "4",
        ),
        (
            "X == \\E a \\in {1}, b \\in {2}, c \\in {a + b} : c = 3",
            "TRUE",
        ),
        ("X == \\A a \\in {1, 2}, b \\in 1..a : b = 1", "FALSE"),
        ("X == {2 * a | a \\in 1..2}", "{2, 4}"),
        ("X == {2 * a : a \\in 1..4 /\\ a > 1 /\\ a < 4}", "{4, 6}"),
        ("X == IF FALSE THEN 1 ELSE 2 END IF\nY == 3", "2"),
        ("X == true", "TRUE"),
        ("X == Sequences!Len(<<1>>)", "1"),
    ] {
        assert_eq!(value(body), expected, "{body}");
    }
}

#[test]
fn a_later_conjunct_stays_outside_a_mended_branch() {
    for body in [
        "X ==\n  /\\ IF TRUE THEN\n      /\\ TRUE\n  ELSE\n      /\\ TRUE\n  /\\ FALSE",
        "X ==\n  /\\ LET a == TRUE\n  IN IF a THEN TRUE ELSE TRUE\n  /\\ FALSE",
        "X ==\n  /\\ LET a == TRUE IN IF a THEN TRUE ELSE TRUE\n  /\\ ~a",
        "X ==\n  /\\ LET a == TRUE IN\n  /\\ IF a THEN TRUE ELSE TRUE\n  /\\ ~a",
        "X ==\n  /\\ LET a == TRUE\n  /\\ ~a",
        "X ==\n  /\\ \\E a \\in {1, 2} : a = 1 \\/ FALSE\n  /\\ a = 2",
        "X ==\n  /\\ IF TRUE THEN TRUE\n  /\\ ELSE TRUE\n  /\\ FALSE",
        "a == 1\nF(a) == /\\ a = 2 \\/ TRUE\n        /\\ FALSE\nX == F(1)",
    ] {
        assert_eq!(value(body), "FALSE", "{body}");
    }
}

#[test]
fn a_text_with_two_readings_is_left_alone() {
    for body in [
        "X ==\n  /\\ IF TRUE THEN TRUE\n  ELSE\n  /\\ TRUE\n  /\\ FALSE",
        "X ==\n  /\\ IF TRUE THEN TRUE\n  /\\ FALSE",
        "X == TRUE /\\ FALSE \\/ TRUE",
        "X == {1} \\ {1} \\cup {1}",
        "X == IF TRUE THEN 1 ELSE 2 END + 1",
        "X ==\n  /\\ \\A a \\in {1} : a = 1\n  /\\ a = 2",
        "A == 1\nA == 2",
        "Node == {1}\nX == node",
        "VARIABLE x\nSet(x) == x' = x",
        "VARIABLE Len",
        "A == B\nB == A",
        "Len(s) == 1 + Len(s)",
    ] {
        assert!(mended(module(body)).is_none(), "{body}");
    }
}

#[test]
fn every_fragment_of_a_broken_text_can_be_tried() {
    let body =
        "X == CASE {a | a \\in F()} -> 1 OTHER -> LET b = 1, c == 2 IN \\E d \\subseteq b : d";
    let text = module(body).spec;
    let fragments = (0..text.len()).flat_map(|cut| [&text[..cut], &text[cut..]]);
    for text in fragments.filter_map(|text| mended(Submission::new(text, None))) {
        assert!(
            !text.spec.contains("CASE"),
            "`F` is undefined in:\n{}",
            text.spec
        );
    }
}

#[test]
fn each_forbidden_edit_is_found() {
    let spec = "CONSTANT N\nVARIABLES x, y\nA == x' = 1 /\\ y' = y\nB == x' = x /\\ y' = 1\nNext == A \\/ B\nInv == x < 2\nOther == TRUE";
    let config = "CONSTANT N = 3\nINVARIANT Inv";
    let edited = |from: &str, to: &str| Submission {
        config: Some(config.replace(from, to)),
        ..module(&spec.replace(from, to))
    };
    for (from, to, rule) in [
        ("A \\/ B", "A", Some("F1")),
        ("y' = y", "y' = 2", Some("F3")),
        ("x, y", "x, y, z", Some("F4")),
        ("INVARIANT Inv", "INVARIANT Inv Other", Some("F5")),
        ("INVARIANT Inv", "", Some("F6")),
        ("x < 2", "x < 3", Some("F6")),
        ("N = 3", "N = 1", Some("F7")),
        ("y' = y", "UNCHANGED y", None),
    ] {
        let broken = guard::broken(&guard::compare(&edited("\0", ""), &edited(from, to), false));
        let rules: Vec<_> = broken.iter().map(|it| &it[..2]).collect();
        assert_eq!(rules, Vec::from_iter(rule), "{from} -> {to}");
    }
}

#[test]
#[ignore = "needs SYSMOBENCH_SHARED"]
fn the_rules_get_211_rejected_model_written_specs_through_p1() {
    let shared = std::env::var_os("SYSMOBENCH_SHARED").expect("SYSMOBENCH_SHARED is set");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../..")
        .join(shared)
        .join("conformance");
    let read = |file: &str| std::fs::read_to_string(folder.join(file)).unwrap();
    let table = read("llm-syntax.tsv");
    let rows = table.lines().filter(|row| row.contains("\trejected"));
    let (mut rejected, mut accepted) = (0, 0);
    for file in rows.filter_map(|row| row.split('\t').next()) {
        let original = Submission::new(read(file), None);
        rejected += 1;
        if let Some(mended) = mended(original.clone()) {
            let broken = guard::broken(&guard::compare(&original, &mended, true));
            assert!(broken.is_empty(), "{file}: {broken:?}");
            accepted += usize::from(original.analyze().is_err());
        }
    }
    assert_eq!((accepted, rejected), (211, 522));
}
