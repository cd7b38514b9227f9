//! Seeded random tests: printing and reading again, and mutated texts.
//! The seed is fixed, so a failure is the same on every machine.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use tla_syntax::LIBRARY;

use crate::invariants::read_every_way;
use crate::printer::body_of;
use crate::{accepted, module, read};

/// Each `§` is a subexpression, and each `¤` a fresh name.
const FORMS: &[&str] = &[
    "(§)",
    "§ + §",
    "§ * §",
    "(- §)",
    "(§ = §)",
    r"(§ /\ § /\ §)",
    r"(§ \/ §)",
    "(~ §)",
    r"(§ \cup §)",
    r"(§ \X §)",
    "(SUBSET §)",
    "(§)'",
    "(ENABLED §)",
    "([][§]_x)",
    "WF_x(§)",
    "(IF § THEN § ELSE §)",
    "(CASE § -> § [] OTHER -> §)",
    "(LET ¤ == § IN §)",
    r"(\E ¤, ¤ \in § : §)",
    r"(\A <<¤, ¤>> \in § : §)",
    "(CHOOSE ¤ : §)",
    "{§, §}",
    r"{¤ \in § : §}",
    r"{§ : ¤ \in §}",
    "<<§, § >>",
    r"[¤ \in § |-> §]",
    "[§ -> §]",
    "(§)[§, §]",
    "[a |-> §, b |-> §]",
    "[a : §]",
    "(§).a",
    "[§ EXCEPT ![§].a = @ + §]",
    "SelectSeq(§, LAMBDA ¤ : §)",
];

const FRAGMENTS: &[&str] = &[
    "",
    "(",
    ")",
    "[",
    "]",
    "]_",
    "{",
    "}",
    "<<",
    ">>",
    ",",
    ":",
    "::",
    "!",
    "!1",
    "==",
    "'",
    "\"",
    "(*",
    "\n",
    "\t",
    "é",
    "∧",
    r"/\",
    r"\E",
    "@",
    "_",
    "-",
    "LET",
    "IN",
    "LOCAL",
    "RECURSIVE",
    "INSTANCE",
    "LAMBDA",
    "THEOREM",
    "<1>",
    "====",
    "---- MODULE I ----",
    "x",
    "S",
];

const SAMPLE: &str = r"EXTENDS Naturals
---- MODULE Inner ----
CONSTANT K(_)  VARIABLE v
RECURSIVE R(_)
R(n) == LET f[i \in Nat] == f[i] IN R(K(n))
A == \E a, b \in v : l(a, b) :: v' = [v EXCEPT ![a] = @]
====
VARIABLE x
I(p) == INSTANCE Inner WITH K <- LAMBDA e : e + p, v <- x[p]
D == I(1)!A!l(1, 2) /\ I(2)!R(3)
THEOREM T == ASSUME NEW n \in Nat PROVE D
<1>1. PICK m \in Nat : m = n BY DEF D
<1> QED BY <1>1";

fn expression() -> impl Strategy<Value = String> {
    let leaf = select(&["x", "c", "1", "TRUE", r#""a\"b""#][..]).prop_map(str::to_owned);
    leaf.prop_recursive(4, 24, 3, |inner| {
        (select(FORMS), prop::collection::vec(inner, 3)).prop_map(|(form, parts)| {
            parts
                .iter()
                .fold(form.to_owned(), |text, part| text.replacen('§', part, 1))
        })
    })
}

fn with_fresh_names(text: &str) -> String {
    (0..text.matches('¤').count()).fold(text.to_owned(), |text, number| {
        text.replacen('¤', &format!("n{number}"), 1)
    })
}

fn seed_text() -> impl Strategy<Value = String> {
    let library = select(LIBRARY).prop_map(|module| module.text.to_owned());
    let config = "CONSTANTS S = {a, \"b\", {1}} N <- [M] K\nINIT I NEXT N CHECK_DEADLOCK TRUE";
    prop_oneof![4 => Just(module(SAMPLE)), 2 => library, 1 => Just(config.to_owned())]
}

#[test]
fn the_sample_is_valid_before_it_is_mutated() {
    accepted(SAMPLE);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_printed_expression_reads_back_the_same(text in expression()) {
        let define = |body: &str| format!("EXTENDS Integers, Sequences CONSTANT c VARIABLE x D == {body}");
        let spec = read(&define(&with_fresh_names(&text)));
        prop_assume!(spec.is_ok());
        let printed = body_of(&spec.unwrap(), "D");
        prop_assert_eq!(body_of(&accepted(&define(&printed)), "D"), printed);
    }

    #[test]
    fn a_mutated_text_is_read_without_a_panic(text in seed_text(), edits in prop::collection::vec((any::<Index>(), select(FRAGMENTS), any::<bool>()), 1..4)) {
        let mut words: Vec<_> = text.split(' ').collect();
        for (place, fragment, replaces) in edits {
            let at = place.index(words.len());
            words.splice(at..at + usize::from(replaces), [fragment]);
        }
        read_every_way(&words.join(" "));
    }
}
