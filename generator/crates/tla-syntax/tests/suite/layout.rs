//! Highlighting, the outline and the split into stand-alone definitions.
//! All three must work on a module that is refused.

use tla_syntax::{Highlight, LibraryOnly, analyze, decompose, highlight, module_name, outline};

use crate::module;

#[test]
fn a_broken_text_is_highlighted() {
    let text = "F(a) == IF a \\in {1; \"s\" (* open";
    let stretches: Vec<_> = highlight(text)
        .into_iter()
        .map(|(colour, range)| (colour, &text[range]))
        .collect();
    use Highlight::*;
    let expected = [
        (Definition, "F"),
        (Operator, "=="),
        (Keyword, "IF"),
        (Operator, r"\in"),
        (Number, "1"),
        (String, "\"s\""),
        (Comment, "(* open"),
    ];
    assert_eq!(stretches, expected);
}

#[test]
fn prose_around_a_module_is_a_comment() {
    let text = format!("IF before\n{}IF after", module(""));
    let comments = highlight(&text)
        .into_iter()
        .filter(|(colour, _)| *colour == Highlight::Comment);
    assert!(
        comments
            .map(|(_, range)| text[range].trim())
            .eq(["IF before", "IF after"])
    );
}

#[test]
fn the_outline_is_the_same_with_and_without_an_error() {
    for value in ["1", "(1;"] {
        let text = module(&format!(
            "A ==\n  LET b == {value}\n  IN b\n\\* note\nVARIABLE x\nl ++ r == l"
        ));
        let items: Vec<_> = outline(&text)
            .into_iter()
            .map(|item| (item.name, item.lines))
            .collect();
        assert_eq!(items, [("A".to_owned(), 2..=4), ("++".to_owned(), 7..=7)]);
    }
}

#[test]
fn the_module_name_is_found_after_prose() {
    assert_eq!(
        module_name("The MODULE:\n------ MODULE Lock ----\nbroken ("),
        Some("Lock")
    );
    assert_eq!(module_name("MODULE Lock"), None);
}

#[test]
fn each_definition_is_judged_alone() {
    let text = module(
        "VARIABLE x\nTwice == (\nGood(n) ==\n  x' = Helper(Inner(y), n)\n\nOpen == \"text\nShadow(n) ==\n  \\E n \\in S : n\n\
         Arity == Len(x, x)\nTwice == 2\nASSUME (",
    );
    let units = decompose(&text);
    let verdicts: Vec<_> = units
        .iter()
        .map(|unit| {
            (
                unit.name.as_str(),
                unit.lines.clone(),
                unit.error.as_ref().map(|error| &text[error.span.range()]),
            )
        })
        .collect();
    let expected = [
        ("Good", 4..=5, None),
        ("Open", 7..=7, Some("\"text")),
        ("Shadow", 8..=9, Some("n")),
        ("Arity", 10..=10, Some("Len")),
        ("Twice", 11..=11, None),
    ];
    assert_eq!(verdicts, expected);
    assert_eq!(
        units[2].error.as_ref().unwrap().message,
        "`n` is already defined on line 8"
    );
    for unit in units {
        assert_eq!(
            analyze(unit.module.name(), unit.module.text(), &LibraryOnly).is_ok(),
            unit.error.is_none()
        );
    }
}
