//! Seeded property tests of values: their order, the algebra of sets, and their two notations.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value as Json, json};
use tla_check::{Evaluator, Model, Symbols, Value};

use crate::{STEPS, config, constant, spec};

fn scalar() -> impl Strategy<Value = Json> {
    let text = "[a-c\"\\\\ #\n]{0,2}".prop_map(Json::from);
    prop_oneof![
        any::<bool>().prop_map(Json::from),
        (-3..4).prop_map(Json::from),
        text
    ]
}

/// Any value, even a set of things that TLC would not compare.
fn any_value() -> impl Strategy<Value = Json> {
    scalar().prop_recursive(3, 24, 4, |part| {
        let parts = prop::collection::vec(part, 0..4);
        let keyed = |first: i32, parts: Vec<Json>| json!({ "#map": (first..).zip(parts).collect::<Vec<_>>() });
        prop_oneof![
            parts.clone().prop_map(|parts| json!({ "#set": parts })),
            parts.clone().prop_map(Json::from),
            (0..3, parts.clone()).prop_map(move |(first, parts)| keyed(first, parts)),
            parts.prop_map(|parts| ["b", "a", "a b"].into_iter().zip(parts).collect()),
        ]
    })
}

/// A value in which everything that a set holds can be compared.
fn typed_value() -> impl Strategy<Value = Json> {
    let numbers = prop::collection::vec(prop::collection::vec(-2..3, 0..3), 0..4);
    let leaf = prop_oneof![scalar(), numbers.prop_map(|it| json!({ "#set": it }))];
    leaf.prop_recursive(3, 16, 3, |part| {
        prop_oneof![
            prop::collection::vec(part.clone(), 0..3).prop_map(Json::from),
            part.clone().prop_map(|it| json!({ "#set": [it] })),
            (part.clone(), part.clone()).prop_map(|(key, to)| json!({ "#map": [[key, to]] })),
            (part.clone(), part).prop_map(|(b, a)| json!({ "b": b, "a": a })),
        ]
    })
}

fn read(json: &Json, symbols: &Symbols) -> Value {
    Value::from_itf(json, symbols).unwrap()
}

fn numbers() -> impl Strategy<Value = BTreeSet<i32>> {
    prop::collection::btree_set(-4..12, 0..9)
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn the_order_is_total_and_agrees_with_equality(all in prop::collection::vec(any_value(), 8)) {
        let symbols = Symbols::new();
        let mut values: Vec<Value> = all.iter().chain(&all).map(|it| read(it, &symbols)).collect();
        values.sort();
        for (index, low) in values.iter().enumerate() {
            for high in &values[index..] {
                prop_assert!(low <= high);
                prop_assert_eq!(low.cmp(high), high.cmp(low).reverse());
                prop_assert_eq!(low == high, low.cmp(high).is_eq());
                prop_assert_eq!(low == high, low.fingerprint() == high.fingerprint());
            }
        }
    }

    #[test]
    fn a_value_survives_itf(json in any_value()) {
        let symbols = Symbols::new();
        let value = read(&json, &symbols);
        prop_assert_eq!(read(&value.to_itf(), &symbols), value);
    }

    #[test]
    fn a_printed_value_reads_back(json in typed_value()) {
        let symbols = Symbols::new();
        let value = read(&json, &symbols);
        let model = Model::new(&spec(&format!("V == {value}")), &config(""), &symbols).unwrap();
        prop_assert_eq!(constant(&model, "V").unwrap(), value);
    }

    #[test]
    fn sets_obey_their_algebra(a in numbers(), b in numbers()) {
        let spec = spec(r"
            Results(A, B) == <<A \cup B, A \cap B, A \ B, UNION {A, B}, {n \in A : n \notin B}>>
            Laws(A, B) == /\ (A \subseteq B) = (A \in SUBSET B)
                          /\ (A \subseteq B) = (A \cup B = B)
                          /\ Cardinality({S \in SUBSET A : TRUE}) = 2 ^ Cardinality(A)
                          /\ {p[1] : p \in A \X (B \cup {0})} = A
                          /\ \A n \in A : [[m \in A |-> 0] EXCEPT ![n] = 1]
                                          = [m \in A |-> IF m = n THEN 1 ELSE 0]");
        let model = crate::model(&spec, "");
        let set = |numbers: &BTreeSet<i32>| Value::set(numbers.iter().copied().map(Value::from));
        let evaluate = |name| {
            let operator = model.operator(name).unwrap();
            Evaluator::new(&model, STEPS).evaluate(&operator, &[set(&a), set(&b)], &[]).unwrap()
        };
        let wanted = [&a | &b, &a & &b, &a - &b, &a | &b, &a - &b];
        prop_assert_eq!(evaluate("Results"), Value::sequence(wanted.iter().map(set)));
        prop_assert_eq!(evaluate("Laws"), Value::from(true));
    }
}

#[test]
fn a_function_has_one_form_however_it_is_written() {
    let symbols = Symbols::new();
    let value = |json| read(&json, &symbols);
    assert_eq!(
        value(json!({"#map": [[2, "b"], [{"#bigint": "1"}, "a"]]})),
        value(json!({"#tup": ["a", "b"]}))
    );
    assert_eq!(value(json!({"#map": [["a", 1]]})), value(json!({"a": 1})));
    assert_eq!(value(json!({})), value(json!([])));
}

#[test]
fn malformed_itf_is_refused() {
    for json in [
        json!(null),
        json!(1.5),
        json!({"#bigint": "3000000000"}),
        json!({"#set": 1}),
        json!({"#set": [], "a": 1}),
        json!({"#map": [[1, 2], [1, 3]]}),
        json!({"#map": [[1]]}),
        json!({"#unserializable": "Nat"}),
    ] {
        assert!(Value::from_itf(&json, &Symbols::new()).is_err(), "{json}");
    }
}
