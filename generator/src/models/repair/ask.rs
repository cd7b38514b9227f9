//! Asks a model for what the rules left. Each reply goes into the run's `repair_calls.json` before
//! anything else happens, so a repair that is taken up again pays for none twice.

use anyhow::{Result, anyhow};
use repair::Repair;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::models::providers::{Model, Stop, Usage};
use crate::store::StoredRun;
use crate::store::files::{self, FORMAT};
use crate::terminal::exit::fault;

const FILE: &str = "repair_calls.json";

/// How often a model is asked about one spec.
const MAX_CALLS: usize = 3;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Journal {
    format: u32,
    calls: Vec<Call>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Call {
    question: Question,
    reply: String,
    stop: Stop,
    usage: Usage,
}

/// All that a reply depends on.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Question {
    model: String,
    settings: Map<String, Value>,
    /// From 1. The same prompt may be put twice.
    attempt: usize,
    prompt: String,
}

/// Offers the model's replies to `repair` until it is complete. Stored ones come first, unless
/// the model is to be asked `afresh`.
pub(super) fn ask(model: &Model, repair: &mut Repair, run: &StoredRun, afresh: bool) -> Result<()> {
    let stored: Option<Journal> = run.json(FILE)?;
    let mut journal = Journal {
        format: FORMAT,
        calls: stored.map_or_else(Vec::new, |it| it.calls),
    };
    let mut spent = Usage::default();
    for attempt in 1..=MAX_CALLS {
        if repair.is_complete() || !model.has_budget(spent) {
            break;
        }
        let question = Question {
            model: model.profile.identity(),
            settings: model.profile.settings(),
            attempt,
            prompt: repair.prompt(),
        };
        let earlier = journal.calls.iter().rposition(|it| it.question == question);
        let at = earlier.filter(|_| !afresh).unwrap_or(journal.calls.len());
        if at == journal.calls.len() {
            let reply = model.ask(&question.prompt, spent).map_err(fault)?;
            journal.calls.push(Call {
                question,
                reply: reply.text,
                stop: reply.stop,
                usage: reply.usage,
            });
            files::write_atomically(&run.folder()?.join(FILE), files::to_json(&journal)?)?;
        }
        let call = &journal.calls[at];
        if call.reply.is_empty() {
            return Err(fault(anyhow!(match call.stop {
                Stop::Truncated => "the reply was truncated before any text: raise the limit",
                _ => "the model declined to answer",
            })));
        }
        spent = spent + call.usage;
        repair.offer(&call.reply, &call.question.model);
    }
    Ok(())
}
