//! Behaviours as sequence charts.

use board::{Channel, ChartRules, Step};
use serde_json::{Value, json};

/// A step after which `net[1][2]` holds these messages.
fn step(action: Option<&str>, args: Value, queue: Value) -> Step {
    let state = json!({ "net": [[[], queue], [[], []]] });
    serde_json::from_value(json!({ "action": action, "args": args, "state": state })).unwrap()
}

#[test]
fn a_message_runs_from_the_step_that_sends_it_to_the_step_that_takes_it() {
    let rules = ChartRules {
        lanes: vec![
            ("Send".into(), "Node {n}".into()),
            ("Receive".into(), "Node {m.to}".into()),
        ],
        channels: vec![Channel {
            variable: "net".into(),
            indices: vec!["src".into(), "dst".into()],
            from: Some("Node {src}".into()),
            to: Some("Node {dst}".into()),
            label: "{message.type}".into(),
        }],
    };
    let [old, new, late] = ["Old", "New", "Late"].map(|name| json!({ "type": name }));
    let chart = rules.draw(&[
        step(None, json!({}), json!([old])),
        step(Some("Send"), json!({"n": 1}), json!([old, new, late])),
        step(Some("Receive"), json!({"m": {"to": 2}}), json!([new, late])),
        step(Some("Lose"), json!({}), json!([late])),
        step(Some("Tick"), json!({"t": "t1"}), json!([late])),
    ]);
    assert_eq!(chart.lanes, ["Node 1", "Node 2", "System", "t1"]);
    let flights: Vec<_> = chart
        .messages
        .iter()
        .map(|it| (&*it.label, it.sent, it.taken))
        .collect();
    assert_eq!(
        flights,
        [
            ("New", Some(1), Some(3)),
            ("Late", Some(1), None),
            ("Old", None, Some(2))
        ]
    );
    assert!(
        chart
            .messages
            .iter()
            .all(|it| it.from.as_deref() == Some("Node 1") && it.to == "Node 2")
    );
}
