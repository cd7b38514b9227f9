//! `--dry-run`: what a sweep would ask for, counted without a tokeniser or a provider.

use std::fmt::Write;

use anyhow::Result;
use board::Tokens;

use super::cell::Cell;
use super::summary::dollars;
use crate::models::providers::{Usage, guess_tokens};
use crate::models::spec::Method;
use crate::terminal::table;

pub(super) fn estimate(cells: &[Cell], method: Method) -> Result<String> {
    let mut rows = Vec::new();
    let (mut all_runs, mut likely, mut most) = (0, Usage::default(), Usage::default());
    let calls = method.calls() as u64;
    for cell in cells {
        let left = cell.runs_left()? as u64;
        let prompt = guess_tokens(&cell.prompt.text());
        let reply = guess_tokens(&cell.scorer.task().reference().spec);
        let longest = cell.profile.reply_limit().unwrap_or(reply);
        let usage = |input: u64, output: u64| {
            let (input, output) = (input.saturating_mul(left), output.saturating_mul(left));
            Usage {
                tokens: Some(Tokens { input, output }),
                cost_usd: cell.profile.cost(Tokens { input, output }),
                ..Usage::default()
            }
        };
        let (reply, longest) = (reply.min(longest), longest.min(u32::MAX.into()));
        likely = likely + usage(prompt, reply);
        most = most + usage(calls * prompt + (calls - 1) * reply, calls * longest);
        all_runs += left;
        rows.push(vec![cell.label(), left.to_string(), prompt.to_string()]);
    }
    let mut text = table("cell,runs left,prompt tokens", rows);
    let _ = writeln!(text, "\nNothing was sent. Runs left: {all_runs}.");
    let at_most = format!("{calls} calls a run, each to its `max_tokens`");
    for (label, usage) in [
        ("One call a run, with no thinking", likely),
        (&at_most, most),
    ] {
        let Tokens { input, output } = usage.tokens.unwrap_or_default();
        let cost = usage.cost_usd.map(|cost| format!(", {}", dollars(cost)));
        let cost = cost.unwrap_or_default();
        let _ = writeln!(text, "  {label}: {input} tokens in, {output} out{cost}");
    }
    Ok(text)
}
