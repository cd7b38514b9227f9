//! Every attempt is counted, and none starts once the budget is spent.

use super::*;

/// A dollar for a thousand tokens.
const PRICES: &str = "input_price: 1000, output_price: 1000";

#[test]
fn failed_attempts_use_up_the_budget_for_later_commands_too() {
    let usage = json!({"prompt_tokens": 100, "completion_tokens": 300});
    let empty = at_once(completion("", json!("stop"), usage));
    let mock = Mock::script([empty.clone(), empty.clone(), empty, answer(&perfect())]);
    let sandbox = with_model(&mock, &format!("{PLAIN}, {PRICES}, budget_usd: 1"));
    for _ in 0..2 {
        batch(&sandbox).exits(3).says(&["cost limit"]);
        assert_eq!(mock.requests().len(), 3);
    }
    sandbox.edit("models.yaml", "budget_usd: 1", "budget_usd: 2");
    batch(&sandbox).exits(0).prints(&["$1.32"]);
    let used = json!({"calls": 4, "tokens": {"input": 400, "output": 920}});
    assert_fields(&record(&sandbox), used);
}

#[test]
fn a_reply_that_reports_nothing_still_counts_against_the_budget() {
    let broken = Answer::events([json!({"choices": [{"delta": {"content": "----"}}]})]);
    let uncounted = completion(&reply(&unparsable()), json!("stop"), Value::Null);
    for (answer, status) in [(at_once(broken), 3), (uncounted, 0)] {
        let mock = Mock::script([answer]);
        let sandbox = with_model(&mock, &format!("{PLAIN}, {PRICES}, budget_usd: 1"));
        batch(&sandbox).exits(status);
        assert_eq!(mock.requests().len(), 1);
        assert!(record(&sandbox)["cost_usd"].is_null());
    }
}

#[test]
fn a_call_that_timed_out_is_not_paid_for_again_and_again() {
    let mock = Mock::new(|_, _| Answer::never());
    let sandbox = with_model(&mock, &format!("{PLAIN}, timeout: 0.5"));
    batch(&sandbox).exits(3).says(&["met its `timeout`"]);
    assert_eq!(record(&sandbox)["calls"], 1);

    let mock = Mock::script([at_once(Answer::new(504, "<html>Gateway time-out</html>"))]);
    batch(&with_model(&mock, PLAIN)).exits(3);
    assert_eq!(mock.requests().len(), 2);
}

#[test]
fn a_budget_without_prices_is_refused_before_the_first_call() {
    let mock = Mock::script([answer(&perfect())]);
    for fields in [PLAIN, "provider: codex"] {
        let sandbox = with_model(&mock, &format!("{fields}, budget_usd: 1"));
        batch(&sandbox).exits(2).says(&["`input_price`"]);
    }
    let line = "batch --all --model m --method no_source --tv-model m --tv-budget 1";
    let output = with_model(&mock, PLAIN).run(line);
    output.exits(2).says(&["`input_price`"]);
    assert!(mock.requests().is_empty());
}

#[test]
fn a_call_on_ones_own_key_through_openrouter_is_not_free() {
    for (fee, is_byok, upstream, cost) in [
        (0.0, true, json!(2.0), 2.0),
        (0.25, true, json!(2.0), 2.25),
        (2.0, false, json!(2.0), 2.0),
        // Only the entry's prices tell.
        (0.0, true, Value::Null, 0.5),
    ] {
        let usage = json!({
            "prompt_tokens": 100, "completion_tokens": 400, "cost": fee, "is_byok": is_byok,
            "cost_details": {"upstream_inference_cost": upstream},
        });
        let mock = Mock::script([completion(&reply(&perfect()), json!("stop"), usage)]);
        let sandbox = with_model(&mock, &format!("{PLAIN}, {PRICES}"));
        batch(&sandbox).exits(0);
        assert_eq!(record(&sandbox)["cost_usd"], cost);
    }
}
