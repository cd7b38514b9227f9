//! What every part of the evidence shares, and the pieces that point into the spec or the real code.

use std::collections::BTreeMap;

use board::{Location, Problem};
use leptos::prelude::*;

use super::data::{EvidenceData, Guide};
use crate::shared::query::Url;
use crate::shared::repository::CodeLink;
use crate::shared::text::counted;
use crate::shared::widgets::{Link, Prose};
use crate::source::Code;

/// The cards of a phase after this many start folded.
const OPEN_CARDS: usize = 3;

/// The cards after this many hide even their headings.
const LISTED_CARDS: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct EvidenceContext {
    pub(super) url: Url,
    pub(super) guide: StoredValue<Guide>,
    pub(super) shows_unchanged: Signal<bool>,
    file: StoredValue<String>,
    lines: StoredValue<BTreeMap<u32, String>>,
}

impl EvidenceContext {
    pub(super) fn new(data: &EvidenceData, url: Url) -> Self {
        let unchanged = url.key("unchanged");
        Self {
            url,
            guide: StoredValue::new(data.guide.clone()),
            shows_unchanged: Signal::derive(move || unchanged.get() == "show"),
            file: StoredValue::new(data.report.file.clone()),
            lines: StoredValue::new(data.faulty_lines.clone()),
        }
    }

    pub(super) fn channels(self) -> Vec<board::Channel> {
        self.guide.read_value().chart.channels.clone()
    }

    fn is_in_spec(self, location: &Location) -> bool {
        *self.file.read_value() == location.file
    }
}

/// One fault, which can be folded to its heading. `id` is its anchor and its key in the query, and
/// `place` is its index among those of its phase.
#[component]
pub(super) fn Card(
    context: EvidenceContext,
    id: String,
    place: usize,
    subject: String,
    kind: &'static str,
    children: Children,
) -> AnyView {
    let position = context.url.key(id.clone());
    let is_open = Memo::new(move |was| {
        was == Some(&true) || place < OPEN_CARDS || !position.read().is_empty()
    });
    view! {
        <details class="finding" id=id open=is_open>
            <summary><h3><code>{subject}</code>" "<span class="kind">{kind}</span></h3></summary>
            <div>{children()}</div>
        </details>
    }
    .into_any()
}

/// The cards of a phase. Each is a `noun`.
#[component]
pub(super) fn Cards(noun: &'static str, mut cards: Vec<AnyView>) -> AnyView {
    let rest = cards.split_off(LISTED_CARDS.min(cards.len()));
    let summary = counted(rest.len(), &format!("more {noun}"));
    let rest = (!rest.is_empty()).then(|| {
        view! { <details class="more"><summary>{summary}</summary><div>{rest}</div></details> }
    });
    view! { {cards}{rest} }.into_any()
}

/// A link to a line of the spec, or the name of a place in another file.
#[component]
pub(super) fn Place<'a>(
    context: EvidenceContext,
    location: Option<&'a Location>,
) -> Option<AnyView> {
    let Location { file, line, .. } = location?;
    Some(match context.is_in_spec(location?) {
        true => view! { <Link href=format!("#L{line}") text=format!("Line {line}") /> }.into_any(),
        false => format!("{file}, line {line}").into_any(),
    })
}

/// A place, with the text of its line.
#[component]
pub(super) fn Quote<'a>(context: EvidenceContext, location: &'a Location) -> AnyView {
    let text = context.lines.read_value().get(&location.line).cloned();
    let text = text.filter(|_| context.is_in_spec(location));
    view! {
        <p class="quote">
            <span class="place"><Place context location=Some(location) /></span>
            {text.map(|text| view! { <Code text /> })}
        </p>
    }
    .into_any()
}

#[component]
pub(super) fn Problems<'a>(context: EvidenceContext, problems: &'a [Problem]) -> AnyView {
    let hint = |hint: &String| view! { <small><Prose text=hint /></small> };
    let problem = |problem: &Problem| {
        let quote = problem
            .location
            .as_ref()
            .map(|location| view! { <Quote context location /> });
        view! { <div class="problem"><p><Prose text=&problem.message /></p>{quote}{problem.hints.iter().map(hint).collect_view()}</div> }
    };
    problems.iter().map(problem).collect_view().into_any()
}

/// A link to the real code of an action of the contract.
#[component]
pub(super) fn ActionSource<'a>(context: EvidenceContext, action: &'a str) -> Option<AnyView> {
    let guide = context.guide.read_value();
    let (_, source) = guide.sources.iter().find(|(name, _)| name == action)?;
    Some(view! { <CodeLink repository=&guide.repository source /> }.into_any())
}
