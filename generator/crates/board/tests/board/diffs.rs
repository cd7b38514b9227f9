//! ITF values as TLA+, and states compared to the leaf.

use board::{diff_states, to_tla};
use serde_json::{Value, json};

/// The changed leaves of states with one variable `x`, as `path: value / value`.
fn changes(values: &[Value]) -> Vec<String> {
    let states: Vec<_> = values.iter().map(|x| json!({ "x": x })).collect();
    let states: Vec<_> = states.iter().filter_map(Value::as_object).collect();
    let changed = diff_states(&states)
        .into_iter()
        .filter(|leaf| leaf.is_changed());
    let show = |leaf: board::Leaf| {
        let values: Vec<_> = leaf
            .values
            .iter()
            .map(|v| v.as_deref().unwrap_or("-"))
            .collect();
        format!("{}: {}", leaf.path, values.join(" / "))
    };
    changed.map(show).collect()
}

#[test]
fn values_print_as_tla() {
    for (itf, tla) in [
        (json!({"#set": [{"#bigint": "10"}, 9]}), "{9, 10}"),
        (
            json!({"b": true, "a": ["x\"y"]}),
            r#"[a |-> <<"x\"y">>, b |-> TRUE]"#,
        ),
        (
            json!({"#map": [[2, 0], [0, {"#tup": []}]]}),
            "(0 :> <<>> @@ 2 :> 0)",
        ),
        (json!({"#map": [[2, "b"], [1, "a"]]}), r#"<<"a", "b">>"#),
        (json!({"#unserializable": "Nat"}), "Nat"),
    ] {
        assert_eq!(to_tla(&itf), tla);
    }
}

#[test]
fn encodings_of_one_value_do_not_differ() {
    let as_map = json!({"#map": [[{"#bigint": "1"}, {"#set": [2, 1]}]]});
    assert!(changes(&[json!([{"#set": [1, 2]}]), as_map]).is_empty());
}

#[test]
fn a_change_shows_at_its_leaf() {
    let log = |term| json!([[{"term": 1}], [{"term": 1}, {"term": term}]]);
    assert_eq!(
        changes(&[log(1), log(2), log(3)]),
        ["x[2][2].term: 1 / 2 / 3"]
    );
    assert_eq!(
        changes(&[json!([]), json!([{"a": 1}])]),
        ["x[1]: - / [a |-> 1]"]
    );
    assert_eq!(
        changes(&[json!({"#set": [1, 2]}), json!({"#set": [2, 3]})]),
        ["x{}: 1 / -", "x{}: - / 3"]
    );
    assert_eq!(changes(&[json!({"#set": []}), json!([])]), ["x: {} / <<>>"]);
}

#[test]
fn look_alike_members_of_sets_and_bags_differ_in_a_field() {
    let message = |term| json!({"from": 1, "term": term, "to": 2});
    let expected = "x{[from |-> 1, to |-> 2, ...]}.term: - / 4 / 5";
    let set =
        |terms: &[i32]| json!({"#set": terms.iter().map(|t| message(*t)).collect::<Vec<_>>()});
    assert_eq!(
        changes(&[set(&[9]), set(&[9, 4]), set(&[9, 5])]),
        [expected]
    );
    let bag = |term, count| json!({"#map": [[message(term), count]]});
    assert_eq!(
        changes(&[json!({"#map": []}), bag(4, 1), bag(5, 1)]),
        [expected]
    );
    assert_eq!(
        changes(&[bag(4, 1), bag(4, 2)]),
        ["x[[from |-> 1, term |-> 4, to |-> 2]]: 1 / 2"]
    );
}
