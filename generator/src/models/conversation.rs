//! The one loop: asks a model, stores its reply, has it checked, and asks again with what was wrong.
//! Stored replies are used before any is asked for, so work that is taken up again pays for none twice.

use anyhow::Result;

use super::journal::{Call, Journal};
use super::providers::{Failure, Model, Reply, Stop};

/// What a model is asked for: a spec, a binding or a repair.
pub(super) trait Topic {
    /// The most replies that it may take.
    fn max_replies(&self) -> usize;

    /// What every prompt starts with.
    fn opening(&self) -> String;

    /// What the next prompt adds to the opening, or none if there is nothing more to ask.
    fn next_addendum(&mut self) -> Option<String>;

    /// Whether a stored call may stand for a new one with this addendum.
    fn reuses(&self, _stored: &Call, _addendum: &str) -> bool {
        true
    }

    fn receive(&mut self, call: &Call);
}

/// Goes on until the topic is content, a limit is met or a reply has no text. Returns the provider's
/// failure, if that is what ended it. Failed attempts count against the cost limit, those of an
/// earlier command too.
pub(super) fn converse(
    topic: &mut impl Topic,
    model: &Model,
    journal: &mut Journal,
) -> Result<Option<Failure>> {
    let (mut unread, mut spent) = (0, journal.failed);
    for turn in 0..topic.max_replies() {
        let Some(addendum) = topic.next_addendum() else {
            break;
        };
        let end = journal.calls.len();
        let stored = (unread..end).find(|&at| topic.reuses(&journal.calls[at], &addendum));
        if stored.is_none() {
            if !model.has_budget(spent) {
                let spent = "failed attempts have used up the cost limit: raise it";
                return Ok((turn == 0).then(|| Failure::new(spent)));
            }
            let answer = match model.ask(&(topic.opening() + &addendum), spent) {
                // The feedback will never fit, so the attempt before it stands.
                Err(failure) if failure.is_too_long && turn > 0 => Ok(Reply {
                    text: String::new(),
                    stop: Stop::Truncated,
                    usage: failure.usage,
                    answered_by: None,
                    transcript: None,
                }),
                answer => answer,
            };
            journal.add(addendum, model, &answer)?;
            if let Err(failure) = answer {
                return Ok(Some(failure));
            }
        }
        let at = stored.unwrap_or(end);
        let call = &journal.calls[at];
        (unread, spent) = (at + 1, spent + call.usage);
        topic.receive(call);
        if call.missing().is_some() {
            break;
        }
    }
    Ok(None)
}
