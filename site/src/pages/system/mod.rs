//! The cards of all systems, and the page of one: its results, contract, traces and properties.

mod contract;
mod coverage;

use board::{Board, Ranking, System, SystemCard, Variant, View};
use leptos::prelude::*;

use self::contract::{Contract, PropertyTerm};
use self::coverage::Coverage;
use super::file::File;
use super::layout::{Heading, Page, SYSTEMS};
use super::patch::PatchChange;
use super::site::Site;
use crate::entry::{CellTables, NamedCell};
use crate::findings::{self, FindingList};
use crate::shared::address::{self, Root};
use crate::shared::repository::{CodeLink, Repository};
use crate::shared::text::{self, capitalised, counted};
use crate::shared::widgets::{Facts, Link, Prose, Section};

/// The findings of the entries, and those of the controls, are folded after this many.
const OPEN_FINDINGS: usize = 6;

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
                .filter(|system| {
                    system
                        .forked_from
                        .as_ref()
                        .is_none_or(|id| systems.iter().all(|other| other.id != *id))
                })
                .map(|system| view! { <Card system card=self.card(&system.id) all=systems /> });
            view! { <Heading title lede /><ul class="cards">{cards.collect_view()}</ul> }.into_any()
        })
    }

    fn system_page(&self, system: &System) -> File {
        let (path, card) = (address::system(&system.id), self.card(&system.id));
        let lede = match card {
            Some(card) => &card.description,
            None if system.private => {
                "This task is private. Only its name and the scores are shown."
            }
            None => "Only published figures exist for this system.",
        };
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
                .map(|board| view! { <Results root board system=&system.id /> });
            let results = results.collect_view();
            let trail = vec![(root.to(SYSTEMS), "Systems".to_owned())];
            view! {
                <Heading title lede=lede.clone() trail />
                {card.map(|card| view! { <Overview root card /> })}
                <Section id="results" title="Results">{results}</Section>
                {card.map(|fork| view! { <ForkPatches root fork /> })}
                {card.map(|card| view! { <TaskSections site=self root card /> })}
            }
            .into_any()
        })
    }
}

#[component]
fn Card<'a>(system: &'a System, card: Option<&'a SystemCard>, all: &'a [&'a System]) -> AnyView {
    let forks = all
        .iter()
        .filter(|fork| fork.forked_from.as_ref() == Some(&system.id));
    let forks = Vec::from_iter(forks.map(|fork| {
        view! { <Link href=address::system(&fork.id) text=&fork.id /> }
    }));
    let forks = (!forks.is_empty()).then(|| view! { <p class="links">"Forks:"{forks}</p> });
    let about = card.map(|card| {
        let actions = counted(card.actions.len(), "action");
        let properties = match card.properties.len() {
            1 => "1 property".to_owned(),
            count => format!("{count} properties"),
        };
        let windows: u32 = card.actions.iter().map(|action| action.windows).sum();
        view! {
            <p class="eyebrow">{format!("{} · {}", capitalised(&card.system_type), card.language)}</p>
            <p><Prose text=&card.description /></p>
            <p class="quiet">{format!("{actions} · {properties} · {}", counted(windows as usize, "window"))}</p>
        }
    });
    view! { <li><h2><Link href=address::system(&system.id) text=&system.name /></h2>{about}{forks}</li> }
        .into_any()
}

#[component]
fn Overview<'a>(root: Root, card: &'a SystemCard) -> AnyView {
    let gap = card
        .textbook_gap
        .as_deref()
        .unwrap_or("It does not. This task is a warm-up.");
    // A task's file could name any scheme, and only a web address is made a link.
    let repository = match card.repository.strip_prefix("https://") {
        Some(name) => view! { <Link href=card.repository.clone() text=name /> }.into_any(),
        None => card.repository.clone().into_any(),
    };
    let files = &Repository::of(card);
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
            .map(|source| view! { <code><CodeLink repository=files source /></code> })
            .collect_view()
            .into_any(),
    ));
    known.push(("Traces", card.traces.into_any()));
    let system = [("system", &*card.id)];
    view! {
        <div class="pair overview">
            <div>
                <p class="eyebrow">"How it differs from the textbook"</p>
                <p class="sentence"><Prose text=gap /></p>
                <p class="links">
                    <Link href=root.to_view(address::SPECS, &system) text="Browse its specs" />
                    <Link href=root.to_view(address::PLAYGROUND, &system) text="Try it in the playground" />
                </p>
            </div>
            <Facts items=known />
        </div>
    }
    .into_any()
}

/// What sets a fork apart from its system.
#[component]
fn ForkPatches<'a>(root: Root, fork: &'a SystemCard) -> Option<AnyView> {
    fork.patches.first()?;
    let patches = fork.patches.iter().map(|patch| {
        view! { <h3><code>{patch.id.clone()}</code></h3><PatchChange root fork patch /> }
    });
    let patches = patches.collect_view();
    Some(
        view! { <Section id="patches" title="What this fork changes">{patches}</Section> }
            .into_any(),
    )
}

/// A board's cells on one system as they were written, from the highest score.
#[component]
fn Results<'a>(root: Root, board: &'a Board, system: &'a str) -> Option<AnyView> {
    let view = View {
        systems: vec![system.to_owned()],
        variant: Variant::Original,
        ..View::default()
    };
    let ranking = Ranking::new(board, &view);
    let cells = ranking.rows.iter().filter_map(|row| {
        let entry = &board.entries[row.entry];
        let note = entry.unranked.is_some().then_some("not ranked");
        Some(NamedCell {
            name: &entry.name,
            entry,
            cell: entry.cell(system)?,
            note,
        })
    });
    let cells: Vec<_> = cells.collect();
    cells.first()?;
    let title = text::board_name(board.id);
    Some(
        view! { <h3>{title}</h3><CellTables root board=board.id view=&view first="Entry" cells /> }
            .into_any(),
    )
}

#[component]
fn TaskSections<'a>(site: &'a Site<'a>, root: Root, card: &'a SystemCard) -> AnyView {
    let found: Vec<_> = findings::rows(&site.faulty)
        .filter(|(spec, _)| spec.system.id == card.id)
        .collect();
    let (of_entries, of_controls) =
        found.split_at(found.partition_point(|(spec, _)| !spec.is_control));
    let none = of_entries
        .is_empty()
        .then(|| view! { <p class="quiet">"No entry’s best run loses a point here."</p> });
    let mistakes = view! {
        {none}
        <FindingList root rows=of_entries open=OPEN_FINDINGS />
        {of_controls.first().map(|_| view! { <h3>"Controls, which are wrong on purpose"</h3><FindingList root rows=of_controls open=OPEN_FINDINGS /> })}
    };
    let coverage = view! { <Coverage root card tallies=&site.tallies findings=of_entries /> };
    let (origin, contract) = (
        view! { <Prose text=&card.trace_origin /> },
        view! { <Contract card /> },
    );
    let properties = card
        .properties
        .iter()
        .map(|property| view! { <PropertyTerm property /> })
        .collect_view();
    let prompt = card.prompt.clone();
    view! {
        <Section id="findings" title="Who got what wrong">{mistakes}</Section>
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
