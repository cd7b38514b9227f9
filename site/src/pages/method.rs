//! The method in four diagrams, and the pages of the manual.

use board::Weights;
use leptos::prelude::*;

use super::file::File;
use super::layout::{Heading, METHOD, Page};
use super::site::Site;
use crate::shared::address::Root;
use crate::shared::text;
use crate::shared::widgets::{Section, link, paragraph};

/// A page of the manual, rendered from Markdown.
pub struct ManualPage {
    /// From the top of the site.
    pub path: String,
    /// The part of the manual that it stands in. The pages of a part come together.
    pub part: &'static str,
    pub title: String,
    /// Its first sentence.
    pub description: String,
    /// Trusted markup. Whoever renders it has escaped any HTML in the Markdown.
    pub html: String,
}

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
    pub(super) fn method_pages(&self, manual: &[ManualPage]) -> Vec<File> {
        let pages = manual.iter().map(|page| self.manual_page(page, manual));
        pages.chain([self.overview_page(manual)]).collect()
    }

    fn overview_page(&self, manual: &[ManualPage]) -> File {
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
            let item = |page: &ManualPage| view! { <li>{link(page.path.clone(), &page.title)}<small>{page.description.clone()}</small></li> };
            let parts = parts(manual).map(|(title, pages)| {
                view! { <h3>{title}</h3><ul class="ruled columns">{pages.iter().map(item).collect_view()}</ul> }
            });
            let parts = parts.collect_view();
            view! {
                <Heading title lede />
                <ol class="phases">{[0, 1, 2, 3].map(|phase| view! { <PhaseDiagram phase diagram=&DIAGRAMS[phase] /> })}</ol>
                {paragraph("quiet", "The overall score is the weighted sum, shown out of 100. A phase that did not run counts as 0 and is shown as a dash. The published board is measured as in the original benchmark, where an agent maps traces and invariants to each spec.")}
                <Section id="manual" title="The manual">{parts}</Section>
            }
            .into_any()
        })
    }

    fn manual_page(&self, current: &ManualPage, manual: &[ManualPage]) -> File {
        let ManualPage {
            path,
            title,
            description,
            html,
            ..
        } = current;
        let page = Page {
            path,
            title,
            description,
            under: METHOD,
            ..Page::default()
        };
        self.render(page, |root: Root| {
            let item = |page: &ManualPage| {
                let is_current = (page.path == *path).then_some("page");
                view! { <li><a href=root.to(&page.path) aria-current=is_current>{page.title.clone()}</a></li> }
            };
            let parts = parts(manual).map(|(title, pages)| {
                view! { <p class="eyebrow">{title}</p><ul>{pages.iter().map(item).collect_view()}</ul> }
            });
            view! {
                <div class="manual">
                    <article class="prose" inner_html=html.clone()></article>
                    <nav class="outline" aria-label="Manual">{parts.collect_view()}</nav>
                </div>
            }
            .into_any()
        })
    }
}

fn parts(manual: &[ManualPage]) -> impl Iterator<Item = (&'static str, &[ManualPage])> {
    let parts = manual.chunk_by(|a, b| a.part == b.part);
    parts.map(|pages| (pages[0].part, pages))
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
