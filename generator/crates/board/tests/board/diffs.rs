//! ITF values as TLA+, and states compared to the leaf.

use board::{Channel, diff_states, to_tla};
use serde_json::{Value, json};

/// The changed leaves of states with one variable `x`, as `path: value / value`.
fn changes(values: &[Value]) -> Vec<String> {
    changes_in(values, &[])
}

fn changes_in(values: &[Value], channels: &[Channel]) -> Vec<String> {
    let states: Vec<_> = values.iter().map(|x| json!({ "x": x })).collect();
    let states: Vec<_> = states.iter().filter_map(Value::as_object).collect();
    let changed = diff_states(&states, channels)
        .into_iter()
        .filter(|leaf| leaf.is_changed());
    let show = |leaf: board::Leaf| {
        let readings: Vec<_> = leaf.readings().collect();
        format!("{}: {}", leaf.label(), readings.join(" / "))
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
        ["x[1]: absent / [a |-> 1]"]
    );
    assert_eq!(
        changes(&[json!({"#set": [1, 2]}), json!({"#set": [2, 3]})]),
        ["x{1}: present / removed", "x{3}: absent / added"]
    );
    assert_eq!(changes(&[json!({"#set": []}), json!([])]), ["x: {} / <<>>"]);
}

fn set(members: &[&Value]) -> Value {
    json!({ "#set": members })
}

fn bag(members: &[&Value]) -> Value {
    let count = |member| members.iter().filter(|other| *other == member).count();
    json!({ "#map": members.iter().map(|member| (member, count(member))).collect::<Vec<_>>() })
}

fn queue(members: &[&Value]) -> Value {
    json!(members)
}

#[test]
fn a_taken_message_is_never_paired_with_a_sent_one() {
    let message = |commit| json!({"commit": commit, "from": 1, "to": 2});
    let text = |commit| format!("x{{[commit |-> {commit}, from |-> 1, to |-> 2]}}");
    let (old, new) = (message(1), message(0));
    for of in [set, bag] {
        let expected = [
            text(1) + ": present / taken / taken",
            text(0) + ": absent / not sent / sent",
        ];
        assert_eq!(changes(&[of(&[&old]), of(&[]), of(&[&new])]), expected);
        let expected = [text(1) + ": present / taken", text(0) + ": absent / sent"];
        assert_eq!(changes(&[of(&[&old]), of(&[&new])]), expected);
    }
    assert_eq!(
        changes(&[bag(&[&old]), bag(&[&old, &old])]),
        [text(1) + ": absent / sent"]
    );
    assert_eq!(
        changes(&[queue(&[&old, &new]), queue(&[&new])]),
        [text(1) + ": present / taken"]
    );
}

#[test]
fn a_sent_message_is_paired_with_the_attempt_at_it_and_with_no_other() {
    let message = |to, term| json!({"from": 1, "hint": 0, "reject": false, "term": term, "to": to});
    for of in [set, bag] {
        let step = |attempt| changes(&[of(&[]), of(&[&message(2, 4)]), of(&[&attempt])]);
        assert_eq!(
            step(message(2, 5)),
            [
                "x{[from |-> 1, hint |-> 0, reject |-> FALSE, to |-> 2, ...]}.term: not yet sent / 4 / 5"
            ]
        );
        let unrelated = step(message(3, 5));
        assert!(
            unrelated[0].ends_with("sent / not sent") && unrelated[1].ends_with("not sent / sent"),
            "{unrelated:?}"
        );
    }
}

#[test]
fn a_queue_keeps_its_order_and_a_function_on_numbers_is_no_queue() {
    assert_eq!(changes(&[json!([0, 1, 2]), json!([1, 2, 3])]).len(), 3);
    let swapped = changes(&[
        json!([7, 8, 9, 6]),
        json!([8, 9, 6, 1, 2]),
        json!([8, 9, 6, 2, 1]),
    ]);
    assert_eq!(swapped[0], "x{7}: present / removed / removed");
    assert_eq!(swapped.len(), 5, "{swapped:?}");
}

#[test]
fn what_joins_a_channel_is_sent_and_what_joins_a_log_is_an_entry() {
    let mailboxes = serde_json::from_value(json!({"variable": "x", "indices": ["node"]})).unwrap();
    let channels = [mailboxes];
    let states = [json!([[], [{"term": 1}]]), json!([[{"term": 2}], []])];
    let expected = [
        "x[1]{[term |-> 2]}: absent / sent",
        "x[2]{[term |-> 1]}: present / taken",
    ];
    assert_eq!(changes_in(&states, &channels), expected);
    assert_eq!(changes(&states)[0], "x[1][1]: absent / [term |-> 2]");
    let numbers = [json!([[7]]), json!([[7, 8]])];
    assert_eq!(changes_in(&numbers, &channels), ["x[1]{8}: absent / sent"]);
}

#[test]
fn a_record_that_is_kept_outside_the_channels_is_not_sent() {
    let network = serde_json::from_value(json!({"variable": "network"})).unwrap();
    let votes = [json!({"#set": []}), json!({"#set": [{"term": 1}]})];
    let expected = ["x{[term |-> 1]}: absent / added"];
    assert_eq!(changes_in(&votes, &[network]), expected);
}
