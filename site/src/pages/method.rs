//! The method in four diagrams, above the manual's table of contents.

use board::Weights;
use leptos::prelude::*;

use super::file::File;
use super::layout::{Heading, METHOD, Page};
use super::manual::{Contents, Manual};
use super::site::Site;
use crate::shared::text;
use crate::shared::widgets::Section;

/// What a phase asks, the stages of its check, and how it is scored.
struct Diagram {
    question: &'static str,
    stages: [(&'static str, &'static str); 3],
    score: &'static str,
}

static DIAGRAMS: [Diagram; 4] = [
    Diagram {
        question: "Is it TLA+?",
        stages: [
            ("Module", "as the model wrote it"),
            ("Parse", "then check names, arities and levels"),
            ("Accepted", "or each definition is judged alone"),
        ],
        score: "1 if it is accepted, else half the share of definitions that stand alone.",
    },
    Diagram {
        question: "Does it run?",
        stages: [
            ("Init and Next", "under the spec’s own configuration"),
            ("Explore", "by bounded search and seeded simulation"),
            ("Coverage", "of each action"),
        ],
        score: "The share of actions that fire without an error.",
    },
    Diagram {
        question: "Does it do what the code does, and nothing else?",
        stages: [
            ("Trace", "recorded from the real code"),
            ("Replay", "each step from its recorded pre-state"),
            ("Audit", "for steps that the code cannot take"),
        ],
        score: "The share of actions that miss no real step and allow no impossible one.",
    },
    Diagram {
        question: "Does it keep the system’s promises?",
        stages: [
            ("Properties", "written once, by the task"),
            ("Search", "for a counterexample within the bounds"),
            ("Witness", "shows that a pass is not vacuous"),
        ],
        score: "The share of the task’s properties that hold.",
    },
];

impl Site<'_> {
    pub(super) fn method_page(&self, manual: &Manual) -> File {
        let (title, lede) = (
            "Method",
            "A spec passes through four phases. Its score depends only on the spec and the task: no model, network or clock has a say.",
        );
        let page = Page {
            path: METHOD,
            title,
            description: lede,
            under: METHOD,
            ..Page::default()
        };
        self.render(page, |_| {
            let contents = view! { <Contents manual /> };
            view! {
                <Heading title lede />
                <ol class="phases">{[0, 1, 2, 3].map(|phase| view! { <PhaseDiagram phase diagram=&DIAGRAMS[phase] /> })}</ol>
                <p class="quiet">"The overall score is the weighted sum, shown out of 100. A phase that did not run counts as 0 and is shown as a dash. The published board is measured as in the original benchmark, where an agent maps traces and invariants to each spec."</p>
                <Section id="manual" title="The manual">{contents}</Section>
            }
            .into_any()
        })
    }
}

#[component]
fn PhaseDiagram(phase: usize, diagram: &'static Diagram) -> AnyView {
    let stages = diagram
        .stages
        .map(|(name, about)| view! { <li><b>{name}</b><small>{about}</small></li> });
    let weight = format!("Weight {:.2}", Weights::CANONICAL.shares()[phase]);
    view! {
        <li>
            <div>
                <p class="eyebrow">{weight}</p>
                <h2>{text::phase(phase)}</h2>
                <p class="sentence">{diagram.question}</p>
            </div>
            <div><ol class="flow">{stages}</ol><p class="quiet">{diagram.score}</p></div>
        </li>
    }
    .into_any()
}
