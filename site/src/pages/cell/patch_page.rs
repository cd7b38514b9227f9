//! The page of one patch in one cell: the change, a call that it decides, and what the spec does.

use board::{PatchReport, PatchVerdict, ScoredSpec, SystemCard};
use leptos::prelude::*;

use super::pages::CellPages;
use crate::evidence::WindowTable;
use crate::pages::file::File;
use crate::pages::layout::{Heading, Page, board_crumb};
use crate::pages::patch::{CounterexampleLink, PatchChange};
use crate::shared::address::{self, Root};
use crate::shared::text::counted;
use crate::shared::widgets::{Link, PatchMark, Prose, Section};
use crate::source::Code;

/// The most lines of an action's definition that are quoted, and the most characters of each.
const QUOTED_LINES: usize = 30;
const LONGEST_LINE: usize = 400;

impl<'a> CellPages<'a> {
    /// Those of the best run. A private fork has none.
    pub(super) fn patch_pages(self) -> impl Iterator<Item = File> {
        let shown = self.best().zip(self.card).into_iter();
        shown.flat_map(move |(spec, fork)| {
            (spec.report.patches.iter()).map(move |report| self.patch_page(spec, fork, report))
        })
    }

    fn patch_page(self, spec: &ScoredSpec, fork: &SystemCard, report: &PatchReport) -> File {
        let (patch, verdict) = (&report.patch, report.verdict);
        let path = address::patch(&self.entry.id, &self.system.id, &patch.id);
        let title = format!("{}: {}", patch.id, verdict.name());
        let lede = match verdict {
            PatchVerdict::Read => "follows the changed code",
            PatchVerdict::Recited => "follows the original code, not the changed one",
            PatchVerdict::Neither => "follows neither the changed code nor the original throughout",
        };
        let lede = format!("This spec {lede}.");
        let page = Page {
            path: &path,
            title: &format!("{title} ({})", self.title()),
            description: &lede,
            under: address::LEADERBOARD,
            ..Page::default()
        };
        page.render(self.setup, |root| {
            let run = address::run(&self.key(spec));
            let trail = vec![board_crumb(root, self.board), (root.to(&run), self.title())];
            let tally = format!(
                "This patch alone decides the outcome of {}. The spec does what the fork did in {}, and what the original does in {}.",
                counted(report.windows as usize, "recorded call"), report.follows_fork, report.follows_original,
            );
            let reason = report.reason.as_deref().map(|reason| view! { <p class="notice"><Prose text=reason /></p> });
            let change = view! { <PatchChange root fork patch /> };
            let window = report.window.as_ref().map(|window| {
                let channels = self.card.map_or(&[][..], |card| &card.chart.channels);
                let table = view! { <WindowTable window channels /> };
                view! { <Section id="window" title="One call that it decides">{table}</Section> }
            });
            let in_spec = view! { <InSpec root run=&run spec report /> };
            view! {
                <Heading title=title.clone() lede=lede.clone() trail />
                <p id="verdict" class="sentence"><PatchMark verdict />{tally}</p>
                {reason}
                <Section id="change" title="The change">{change}</Section>
                {window}
                <Section id="spec" title="In the spec">{in_spec}</Section>
            }
            .into_any()
        })
    }
}

/// The action's definition, up to its first blank line, and what the spec makes of a historic bug.
#[component]
fn InSpec<'a>(root: Root, run: &'a str, spec: &'a ScoredSpec, report: &'a PatchReport) -> AnyView {
    let place = report
        .location
        .as_ref()
        .filter(|place| place.file == spec.report.file);
    let quote = place.map(|place| {
        let lines = spec
            .submission
            .spec
            .lines()
            .skip((place.line as usize).saturating_sub(1));
        let lines = lines
            .take_while(|line| !line.trim().is_empty())
            .take(QUOTED_LINES);
        let lines = lines.map(|line| {
            let text: String = line.chars().take(LONGEST_LINE).collect();
            view! { <Code text /> }
        });
        view! { <pre tabindex="0">{lines.collect_view()}</pre> }
    });
    let whole = match place {
        Some(place) => view! { <Link href=format!("{}#L{}", root.to(run), place.line) text=format!("Line {} of the spec", place.line) /> }.into_any(),
        None => view! { <Link href=root.to(run) text="The spec and its scores" /> }.into_any(),
    };
    let properties = spec.report.invariants.properties.iter();
    let violated = properties.filter(|property| report.patch.violates.contains(&property.name));
    let bugs = violated.map(|property| match &property.counterexample {
        Some(way) => {
            let text = format!(
                "The spec has the bug too: it breaks {} in {}",
                property.name,
                counted(way.steps.len().saturating_sub(1), "step")
            );
            view! { <p><CounterexampleLink root page=run property=&property.name text=&text /></p> }.into_any()
        }
        None => view! { <p>{format!("No behaviour of the spec was found to break {}, so it misses the bug.", property.name)}</p> }.into_any(),
    });
    view! { <p class="links">{whole}</p>{quote}{bugs.collect_view()} }.into_any()
}
