//! The cards of all systems, and the page of one: its results, contract, traces and properties.

mod contract;
mod coverage;

use board::{Board, Ranking, System, SystemCard, View};
use leptos::prelude::*;

use self::contract::{Contract, PropertyTerm};
use super::entry::{cell_columns, cell_row};
use super::file::File;
use super::layout::{Facts, Heading, Page, SYSTEMS};
use super::site::Site;
use crate::shared::address::{self, Root};
use crate::shared::text::{self, capitalised, counted};
use crate::shared::widgets::{Section, Table, link, prose};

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
                .map(|system| view! { <Card system card=self.card(&system.id) /> });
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
                {card.map(|card| view! { <Overview root card /> })}
                <Section id="results" title="Results">{results}</Section>
                {card.map(|card| self.task_sections(card))}
            }
            .into_any()
        })
    }

    fn task_sections(&self, card: &SystemCard) -> AnyView {
        let (coverage, contract) = (self.coverage(card), view! { <Contract card /> });
        let origin = prose(&card.trace_origin);
        let properties = card
            .properties
            .iter()
            .map(|property| view! { <PropertyTerm property /> })
            .collect_view();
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
}

#[component]
fn Card<'a>(system: &'a System, card: Option<&'a SystemCard>) -> AnyView {
    let about = card.map(|card| {
        let actions = counted(card.actions.len(), "action");
        let properties = match card.properties.len() {
            1 => "1 property".to_owned(),
            count => format!("{count} properties"),
        };
        let windows: u32 = card.actions.iter().map(|action| action.windows).sum();
        view! {
            <p class="eyebrow">{format!("{} · {}", capitalised(&card.system_type), card.language)}</p>
            <p>{prose(&card.description)}</p>
            <p class="quiet">{format!("{actions} · {properties} · {}", counted(windows as usize, "window"))}</p>
        }
    });
    view! { <li><h2>{link(address::system(&system.id), &system.name)}</h2>{about}</li> }.into_any()
}

#[component]
fn Overview<'a>(root: Root, card: &'a SystemCard) -> AnyView {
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
            <Facts items=known />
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
    let label = text::board_name(board.id);
    Some(
        view! { <h3>{label.clone()}</h3><Table label columns=cell_columns("Entry") rows /> }
            .into_any(),
    )
}
