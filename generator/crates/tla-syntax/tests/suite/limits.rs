//! Deep and huge inputs end in a diagnostic, and the deepest that are allowed fit the stack.
//! A browser gives WebAssembly one megabyte of stack, and so do these tests.

use tla_syntax::{MAX_HEIGHT, MAX_NESTING, Source, analyze, parse_config};

use crate::module;

const STACK_BYTES: usize = 1 << 20;

/// Whether the body is accepted; it must otherwise have met a limit.
fn fits(body: String) -> bool {
    let read = move || analyze("M.tla", &module(&body), &tla_syntax::LibraryOnly).map(drop);
    let result = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(read)
        .unwrap()
        .join()
        .unwrap();
    result
        .inspect_err(|rejection| assert!(rejection.is_limit(), "{rejection}"))
        .is_ok()
}

#[test]
fn nesting_has_a_cap() {
    let forms = [
        ("(", ")"),
        ("{", "}"),
        ("<<", " >>"),
        ("[a |-> ", "]"),
        ("F(", ")"),
        ("IF 1 THEN 1 ELSE ", ""),
        ("/\\ ", ""),
        ("[1 EXCEPT ![1] = ", "]"),
        ("l :: ", ""),
    ];
    for (open, close) in forms {
        let nest = |depth| {
            format!(
                "F(a) == a  D == {}1{}",
                open.repeat(depth),
                close.repeat(depth)
            )
        };
        assert!(fits(nest(MAX_NESTING - 1)), "{open}");
        assert!(!fits(nest(10_000)), "{open}");
    }
    for (head, opener) in [
        ("", "---- MODULE I ---- "),
        ("", "D == LET "),
        ("THEOREM 1 ", "<+> 1 "),
    ] {
        assert!(
            !fits(format!("{head}{}", opener.repeat(10_000))),
            "{opener}"
        );
    }
    assert!(
        parse_config("M.cfg", &format!("CONSTANT S = {}", "{".repeat(10_000)))
            .unwrap_err()
            .is_limit()
    );
}

#[test]
fn chains_have_a_cap_unless_they_are_flat() {
    for (before, after) in [("", r" \cup {}"), ("", "[1]"), ("", ".a"), ("~ ", "")] {
        let chain = |length| format!("D == {}{{}}{}", before.repeat(length), after.repeat(length));
        assert!(fits(chain(MAX_HEIGHT - 1)), "{before}{after}");
        assert!(!fits(chain(10_000)), "{before}{after}");
    }
    assert!(fits(format!("D == 1{}", r" /\ 1".repeat(10_000))));
}

#[test]
fn copies_that_double_have_a_cap() {
    let domain = (0..40).fold("{}".to_owned(), |inner, _| {
        format!(r"{{1 : a, b \in {inner}}}")
    });
    assert!(!fits(format!("D == {domain}")));
}

#[test]
fn an_endless_chain_of_modules_has_a_cap() {
    let loader = |name: &str| {
        Some(Source::new(
            name,
            format!("---- MODULE {name} ---- EXTENDS {name}x ===="),
        ))
    };
    assert!(
        analyze("M.tla", &module("EXTENDS N"), &loader)
            .unwrap_err()
            .is_limit()
    );
}
