//! The cards of all systems, and the page of one: its results, contract, traces and properties.

use std::cmp::Reverse;

use board::{
    ActionCard, Board, PropertyCard, PropertyKind, Ranking, System, SystemCard, Term, View,
};
use leptos::prelude::*;

use super::index::Tally;
use super::layout::{Heading, Page, SYSTEMS, facts};
use super::model::{cell_columns, cell_row};
use super::{File, Site};
use crate::address::{self, Root};
use crate::source::Code;
use crate::text::{self, capitalised, counted, grouped};
use crate::widgets::{Bar, Section, Table, columns, link, paragraph, prose};

impl Site<'_> {
    pub(super) fn system_pages(&self) -> Vec<File> {
        let mut systems: Vec<&System> = Vec::new();
        for system in self.boards.iter().flat_map(|board| &board.systems) {
            if systems.iter().all(|known| known.id != system.id) {
                systems.push(system);
            }
        }
        let pages = systems.iter().map(|system| self.system_page(system));
        pages.chain([self.cards_page(&systems)]).collect()
    }

    fn cards_page(&self, systems: &[&System]) -> File {
        let (title, lede) = (
            "Systems",
            "The code that models are asked to specify. A faithful spec follows it where it departs from the textbook.",
        );
        let page = Page {
            path: SYSTEMS,
            title,
            description: lede,
            under: SYSTEMS,
            ..Page::default()
        };
        self.render(page, |_| {
            let cards = systems
                .iter()
                .map(|system| card_view(system, self.card(&system.id)));
            view! { <Heading title lede /><ul class="cards">{cards.collect_view()}</ul> }.into_any()
        })
    }

    fn system_page(&self, system: &System) -> File {
        let (path, card) = (address::system(&system.id), self.card(&system.id));
        let lede = card.map_or("Only published figures exist for this system.", |card| {
            &card.description
        });
        let (title, lede) = (&*system.name, lede.replace('`', ""));
        let page = Page {
            path: &path,
            title,
            description: &lede,
            under: SYSTEMS,
            ..Page::default()
        };
        self.render(page, |root| {
            let results = self
                .boards
                .iter()
                .rev()
                .filter_map(|board| results(root, board, &system.id));
            let results = results.collect_view();
            let trail = vec![link(root.to(SYSTEMS), "Systems")];
            view! {
                <Heading title lede=lede.clone() trail />
                {card.map(|card| overview(root, card))}
                <Section id="results" title="Results">{results}</Section>
                {card.map(|card| self.task_sections(card))}
            }
            .into_any()
        })
    }

    fn task_sections(&self, card: &SystemCard) -> AnyView {
        let (coverage, contract) = (self.coverage(card), contract(card));
        let origin = prose(&card.trace_origin);
        let properties = card.properties.iter().map(property_view).collect_view();
        let prompt = card.prompt.clone();
        view! {
            <Section id="traces" title="Traces, and the actions that entries get wrong">
                <p class="sentence">{origin}</p>
                {coverage}
            </Section>
            <Section id="contract" title="Contract">{contract}</Section>
            <Section id="properties" title="Properties"><div class="terms">{properties}</div></Section>
            <Section id="prompt" title="Prompt">
                <details><summary>"What a model is given, apart from the source"</summary><pre class="wrap">{prompt}</pre></details>
            </Section>
        }
        .into_any()
    }

    /// The actions, from the one that most entries get wrong.
    fn coverage(&self, card: &SystemCard) -> AnyView {
        let tally = |action: &ActionCard| {
            self.tallies
                .get(&(card.id.clone(), action.name.clone()))
                .copied()
                .unwrap_or_default()
        };
        let mut actions: Vec<_> = card
            .actions
            .iter()
            .map(|action| (action, tally(action)))
            .collect();
        actions.sort_by_key(|(_, tally)| Reverse(tally.wrong));
        let rows = actions
            .into_iter()
            .map(|(action, Tally { judged, wrong })| {
                let score = (judged > 0).then(|| f64::from(wrong) / f64::from(judged));
                let share = score.map_or(text::DASH.to_owned(), |_| format!("{wrong} of {judged}"));
                vec![
                    view! { <code>{action.name.clone()}</code> }.into_any(),
                    view! { <span class="gauge loss">{share}<Bar score /></span> }.into_any(),
                    grouped(action.windows.into()).into_any(),
                    grouped(action.distinct_windows.into()).into_any(),
                    action.forbidden.len().into_any(),
                ]
            });
        let columns = columns(&[
            "Action",
            "#Entries wrong",
            "#Windows",
            "#Distinct",
            "#Forbidden steps",
        ]);
        view! { <Table label="Trace coverage" columns rows=rows.collect() /> }.into_any()
    }
}

fn card_view(system: &System, card: Option<&SystemCard>) -> AnyView {
    let about = card.map(|card| {
        let sizes = format!("{} · {} properties", counted(card.actions.len(), "action"), card.properties.len());
        let windows: u32 = card.actions.iter().map(|action| action.windows).sum();
        view! {
            <p class="eyebrow">{format!("{} · {}", capitalised(&card.system_type), card.language)}</p>
            <p>{prose(&card.description)}</p>
            <p class="quiet">{format!("{sizes} · {}", counted(windows as usize, "window"))}</p>
        }
    });
    view! { <li><h2>{link(address::system(&system.id), &system.name)}</h2>{about}</li> }.into_any()
}

fn overview(root: Root, card: &SystemCard) -> AnyView {
    let gap = card
        .textbook_gap
        .as_deref()
        .unwrap_or("It does not. This task is a warm-up.");
    // A task's file could name any scheme, and only a web address is made a link.
    let repository = match card.repository.strip_prefix("https://") {
        Some(name) => link(card.repository.clone(), name),
        None => card.repository.clone().into_any(),
    };
    let code = |text: String| view! { <code>{text}</code> }.into_any();
    let mut known = vec![
        (
            "Kind",
            format!("{}, in {}", capitalised(&card.system_type), card.language).into_any(),
        ),
        ("Repository", repository),
        ("Commit", code(card.commit.clone())),
    ];
    known.extend(
        card.version
            .clone()
            .map(|version| ("Release", version.into_any())),
    );
    known.push((
        "Source",
        card.source_files
            .iter()
            .cloned()
            .map(code)
            .collect_view()
            .into_any(),
    ));
    known.push(("Traces", card.traces.into_any()));
    let system = [("system", &*card.id)];
    view! {
        <div class="pair overview">
            <div>
                <p class="eyebrow">"How it differs from the textbook"</p>
                <p class="sentence">{prose(gap)}</p>
                <p class="links">
                    {link(root.to_view(address::SPECS, &system), "Browse its specs")}
                    {link(root.to_view(address::PLAYGROUND, &system), "Try it in the playground")}
                </p>
            </div>
            {facts(known)}
        </div>
    }
    .into_any()
}

/// A board's cells on one system, from the highest score.
fn results(root: Root, board: &Board, system: &str) -> Option<AnyView> {
    let view = View {
        systems: vec![system.to_owned()],
        ..View::default()
    };
    let ranking = Ranking::new(board, &view);
    let rows = ranking.rows.iter().filter_map(|row| {
        let entry = &board.entries[row.entry];
        let page = root.to(&address::cell(board.id.as_str(), &entry.id, system));
        let note = entry
            .unranked
            .is_some()
            .then(|| view! { <span class="tag">"not ranked"</span> });
        Some(cell_row(
            view! { {link(page, &entry.name)}{note} }.into_any(),
            entry.cell(system)?,
        ))
    });
    let rows: Vec<_> = rows.collect();
    rows.first()?;
    let label = format!("{} board", capitalised(board.id.as_str()));
    Some(
        view! { <h3>{label.clone()}</h3><Table label columns=cell_columns("Entry") rows /> }
            .into_any(),
    )
}

fn contract(card: &SystemCard) -> AnyView {
    let terms = |title: &'static str, sign, terms: &[Term]| {
        let terms = terms.iter().map(|term| {
            let about = view! { <p>{prose(&term.meaning)}</p><Code text=format!("{} {sign} {}", term.name, term.tla) /> };
            term_view(&term.name, "", about.into_any())
        });
        view! { <h3>{title}</h3><div class="terms">{terms.collect_view()}</div> }
    };
    let definitions = Some(card.definitions.clone()).filter(|text| !text.trim().is_empty());
    view! {
        {paragraph("quiet", format!("The vocabulary that the module {} must use.", card.module))}
        {terms("Constants", "=", &card.constants)}
        {definitions.map(|text| view! { <h3>"Definitions"</h3><Code text /> })}
        {terms("Observed variables", "\\in", &card.variables)}
        <h3>"Actions"</h3>
        <div class="terms">{card.actions.iter().map(action_view).collect_view()}</div>
    }
    .into_any()
}

fn term_view(name: &str, note: &'static str, about: AnyView) -> AnyView {
    view! { <div><p><code>{name.to_owned()}</code><small>{note}</small></p><div>{about}</div></div> }.into_any()
}

fn action_view(action: &ActionCard) -> AnyView {
    let parameter = |term: &Term| view! { <li><code>{format!("{} \\in {}", term.name, term.tla)}</code>" "{prose(&term.meaning)}</li> };
    let forbidden = |reason: &String| view! { <li><b>"Forbidden: "</b>{prose(reason)}</li> };
    let about = view! {
        <p>{prose(&action.call)}</p>
        <ul>{action.parameters.iter().map(parameter).collect_view()}{action.forbidden.iter().map(forbidden).collect_view()}</ul>
    };
    let note = if action.determined {
        "determined"
    } else {
        "several outcomes"
    };
    term_view(&action.name, note, about.into_any())
}

fn property_view(property: &PropertyCard) -> AnyView {
    let kind = if property.kind == PropertyKind::Safety {
        "safety"
    } else {
        "liveness"
    };
    let about = view! {
        <p>{prose(&property.meaning)}</p>
        <Code text=property.formula.clone() />
        <p class="quiet">"Witness: "<code>{property.witness.clone()}</code></p>
    };
    term_view(&property.name, kind, about.into_any())
}
