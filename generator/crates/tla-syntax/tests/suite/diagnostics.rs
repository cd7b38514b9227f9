//! The wording of the commonest errors, as one snapshot.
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
    "D == 1 != 2",
    "D == TRUE && FALSE",
    "VARIABLE x\nD == IF x == 1 THEN 1 ELSE 2",
    "D == 1;",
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

#[test]
fn common_mistakes_get_a_cause_and_a_hint() {
    let report: Vec<_> = MISTAKES
        .iter()
        .map(|body| format!("{body}\n=> {}\n", rejected(body)))
        .collect();
    insta::assert_snapshot!(report.join("\n"));
    assert!(
        MISTAKES
            .iter()
            .all(|body| !rejected(body).diagnostics[0].hints.is_empty())
    );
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
