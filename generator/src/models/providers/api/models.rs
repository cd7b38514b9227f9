//! What a model's name tells of the requests that it takes.

/// Whether this is one of OpenAI's reasoning models, which refuse `max_tokens` through a proxy too.
pub(super) fn is_openai_reasoner(model: &str) -> bool {
    let generation = |prefix| model.strip_prefix(prefix)?.chars().next()?.to_digit(10);
    generation("o").is_some() || generation("gpt-").is_some_and(|number| number >= 5)
}

/// Whether one of those reasons under this effort, and so takes no temperature but 1. GPT-5.1 to
/// GPT-5.4 reason only when they are asked to.
pub(super) fn reasons(model: &str, effort: Option<&str>) -> bool {
    let waits_to_be_asked =
        matches!(version(model), Some((5, 1..=4))) && !needs_responses_api(model);
    effort.map_or(!waits_to_be_asked, |effort| effort != "none")
}

/// Whether it is one of the families that OpenAI serves through the Responses API alone.
pub(super) fn needs_responses_api(model: &str) -> bool {
    let mut words = model.split('-');
    is_openai_reasoner(model) && words.any(|word| ["pro", "codex", "research"].contains(&word))
}

/// The generation of a Claude model, such as (4, 6). One whose name has none is taken to be new.
pub(super) fn claude_version(model: &str) -> Option<(u8, u8)> {
    let (_, rest) = model.split_once("claude")?;
    Some(version(rest).unwrap_or((u8::MAX, 0)))
}

/// The first two small numbers in a name. A date is no part of them.
fn version(model: &str) -> Option<(u8, u8)> {
    let words = model
        .split(['-', '.', '@'])
        .skip_while(|word| word.parse::<u8>().is_err());
    let mut numbers = words.map_while(|word| word.parse().ok());
    Some((numbers.next()?, numbers.next().unwrap_or(0)))
}
