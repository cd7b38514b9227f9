//! The wording of the commonest errors, as snapshots.
//! Each case is a module body, followed by what its author is told.

use tla_syntax::{LibraryOnly, Source, analyze};

use crate::{accepted, module, rejected};

const MISTAKES: &[&str] = &[
    "Next == Step\nStep == TRUE",
    "Size(n) == Size(n)",
    "D == Cardinality({})",
    "D == 1 <= 2",
    "VARIABLE holder\nD == holdr",
    "D == true",
    "VARIABLE t\nD == \\E t \\in {} : t",
    "EXTENDS SequencesExt\nLast(s) == s",
    "EXTENDS Sequences\nD == Append(<<>>)",
    "VARIABLE f\nD == f(1)",
    "EXTENDS Strings",
    "D == /\\ TRUE\n      \\/ TRUE\n      /\\ TRUE",
    "D == /\\ IF TRUE THEN 1\n     ELSE 2",
    "D == IF TRUE THEN 1\nE == 2",
    "D == (1 = 2\nE == 2",
    "D == [1, 2]",
    "D == {1, 2, }",
    "D() == 1",
    "D == LET a = 1 IN a",
    "VARIABLE x\nA == x' = 1\nD == UNCHANGED A",
    "VARIABLE x\nD == x = 0 /\\ [](x' = x)",
    "D == {1} \\setminus {2}",
    "VARIABLE x\nD == UNCHANGED x'",
    "D == \\E s \\subseteq {} : TRUE",
    "(* open",
];

const BORROWINGS: &[&str] = &[
    "D == 1 != 2",
    "D == x != 0",
    "D == IF x != y THEN 1 ELSE 2",
    "D == x != -1",
    "D == x !=\n  [a |-> 1]",
    "D == x <> 0",
    "D == IF x == 1 THEN 1 ELSE 2",
    "D == /\\ x = y\n     /\\ y == 0",
    "D ==\n  x == 0",
    "D == x && y",
    "D == x = 0 && y = 0",
    "D == x = 0 ||\n     y = 0",
    "D == y /\\ !x",
    "D == IF !(x = 0) THEN 1 ELSE 2",
    "D == x = 1 // the first one",
    "D == 1\n// it's wrong; twice\nE == 2",
    "D == 1 /* a note */",
    "D == 1\n# a longer note",
    "D == IF x THEN 1 else 2",
    "D == x' = 1 /\\ unchanged y",
    "D == x in y",
    "D == x' := 1",
    "D == [x EXCEPT ![1] := 2]",
    "D == x' += 1",
    "D == x = 'a'",
    "D == 1;",
];

/// Each body with what its author is told, which must include a hint.
fn told(prelude: &str, bodies: &[&str]) -> String {
    let tell = |body| {
        let rejection = rejected(&format!("{prelude}{body}"));
        assert!(!rejection.diagnostics[0].hints.is_empty(), "{body}");
        format!("{body}\n=> {rejection}\n")
    };
    bodies.iter().map(tell).collect::<Vec<_>>().join("\n")
}

#[test]
fn common_mistakes_get_a_cause_and_a_hint() {
    insta::assert_snapshot!(told("", MISTAKES));
}

#[test]
fn borrowings_from_other_languages_get_the_tla_for_them() {
    insta::assert_snapshot!(told("EXTENDS Integers VARIABLES x, y\n", BORROWINGS));
}

#[test]
fn a_rightful_symbol_is_not_blamed_for_an_error_near_it() {
    for body in [
        "a && b == a\nD == (1 && 2 3)",
        "CONSTANT _ // _\nD == (1 // 2 3)",
        "D == (\"a != b\" (* // *) 3)",
        "D == (a\n  # b 3)",
        "D == [a EXCEPT !.b = 1, !c = 2]",
        "D == a /\\ b /\\\nE == 1",
    ] {
        let message = &rejected(body).diagnostics[0].message;
        assert!(message.starts_with("expected "), "{body}: {message}");
    }
}

#[test]
fn errors_come_in_source_order_before_warnings() {
    let rejection = rejected("VARIABLES x, x\nD == {first : n \\in second}");
    let texts: Vec<_> = rejection
        .diagnostics
        .iter()
        .map(|diagnostic| rejection.sources.text(diagnostic.span))
        .collect();
    assert_eq!(texts, ["first", "second", "x"]);
    assert_eq!(accepted("VARIABLES x, x").warnings.len(), 1);
}

#[test]
fn an_error_names_its_own_file() {
    let loader = |name: &str| {
        Some(Source::new(
            "lib/Other.tla",
            format!("---- MODULE {name} ----\nEXTENDS M\n===="),
        ))
    };
    let rejection = analyze("M.tla", &module("EXTENDS Other"), &loader).unwrap_err();
    assert_eq!(
        rejection.to_string(),
        "lib/Other.tla:2:9: modules depend on each other in a circle: M -> Other -> M"
    );
}

#[test]
fn the_file_must_hold_a_module_of_its_name() {
    let message = |text: &str| {
        analyze("Lock.tla", text, &LibraryOnly)
            .unwrap_err()
            .to_string()
    };
    assert!(message(&module("")).contains("rename the module to `Lock`"));
    assert!(message("fn main() {}").contains("not a TLA+ module"));
}

#[test]
fn a_module_that_only_tlc_has_is_no_verdict() {
    assert!(rejected("EXTENDS IOUtils").is_limit());
    assert!(!rejected("EXTENDS Temporal").is_limit());
}
