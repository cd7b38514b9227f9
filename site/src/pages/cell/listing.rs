//! A spec with line anchors, and with what its report says about each line set beside it.
//! The outline lists its definitions.

use std::collections::BTreeMap;

use board::{Location, Report, Verdict};
use leptos::prelude::*;
use tla_syntax::outline;

use crate::evidence::{finding_id, problems};
use crate::shared::text::{counted, grouped};
use crate::shared::widgets::{Prose, VerdictMark};
use crate::source::{Line, highlighted_lines};

/// What a report says about one line.
#[derive(Default)]
struct Notes {
    beside: Vec<AnyView>,
    below: Vec<AnyView>,
}

struct Margin<'a> {
    file: &'a str,
    lines: BTreeMap<u32, Notes>,
}

impl<'a> Margin<'a> {
    fn of(report: &Report, file: &'a str) -> Self {
        let lines = BTreeMap::new();
        let mut margin = Self { file, lines };
        for action in &report.conformance.actions {
            let windows = counted(action.windows as usize, "window");
            let text = format!("{} of {windows}", grouped(action.windows_passed.into()));
            margin.beside(&action.location, action.outcome.verdict, text);
            for (index, finding) in action.findings.iter().enumerate() {
                let link = format!("#{}", finding_id(&action.name, index));
                let note = view! { <a href=link><Prose text=&finding.summary /></a> };
                margin.below(&finding.location, note.into_any());
            }
        }
        for action in &report.runtime.actions {
            let text = match action.fired {
                0 => "never fired".to_owned(),
                fired => format!("fired {}×", grouped(fired)),
            };
            margin.beside(&action.location, action.outcome.verdict, text);
        }
        for problem in problems(report) {
            margin.below(
                &problem.location,
                view! { <Prose text=&problem.message /> }.into_any(),
            );
        }
        margin
    }

    fn at(&mut self, location: &Option<Location>) -> Option<&mut Notes> {
        let location = location
            .as_ref()
            .filter(|location| location.file == self.file)?;
        Some(self.lines.entry(location.line).or_default())
    }

    fn beside(&mut self, location: &Option<Location>, verdict: Verdict, text: String) {
        if let Some(notes) = self.at(location) {
            let note = view! { <VerdictMark verdict text /> };
            notes.beside.push(note.into_any());
        }
    }

    fn below(&mut self, location: &Option<Location>, content: AnyView) {
        if let Some(notes) = self.at(location) {
            let note = view! { <p class="diagnostic">{content}</p> };
            notes.below.push(note.into_any());
        }
    }
}

/// The lines of a spec, each with the anchor `L<number>`.
#[component]
pub(super) fn Listing<'a>(file: &'a str, text: &'a str, report: &'a Report) -> AnyView {
    let mut margin = Margin::of(report, file);
    let lines = highlighted_lines(text);
    let lines = lines.iter().zip(1..).map(|(tokens, number)| {
        let Notes { beside, below } = margin.lines.remove(&number).unwrap_or_default();
        let class = if below.is_empty() {
            "line"
        } else {
            "line faulty"
        };
        let beside = (!beside.is_empty()).then(|| view! { <span class="beside">{beside}</span> });
        view! {
            <div class=class id=format!("L{number}")>
                <a class="number" href=format!("#L{number}") tabindex="-1">{number}</a>
                <Line tokens />
                {beside}
                {below}
            </div>
        }
        .into_any()
    });
    view! { <div class="listing">{lines.collect_view()}</div> }.into_any()
}

/// The definitions of a spec, each with its mark if it is an action of the contract.
#[component]
pub(super) fn Outline<'a>(text: &'a str, report: &'a Report) -> AnyView {
    let items = outline(text).into_iter().map(|item| {
        let mut actions = report.conformance.actions.iter();
        let mark = actions
            .find(|action| action.name == item.name)
            .map(|action| {
                let verdict = action.outcome.verdict;
                view! { <VerdictMark verdict text="" /> }
            });
        let link = format!("#L{}", item.lines.start());
        view! { <li><a href=link>{item.name}</a>{mark}</li> }
    });
    view! {
        <nav class="outline" aria-label="Definitions">
            <p class="eyebrow">"Definitions"</p>
            <ul>{items.collect_view()}</ul>
        </nav>
    }
    .into_any()
}
