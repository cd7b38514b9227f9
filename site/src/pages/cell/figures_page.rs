//! The page of a cell that has scores and no spec.

use board::{BoardId, Run};
use leptos::prelude::*;

use super::heading::{CanonicalScores, CellHeading};
use super::pages::CellPages;
use crate::pages::file::File;
use crate::pages::layout::Page;
use crate::shared::address;
use crate::shared::text::counted;
use crate::shared::widgets::{Link, Section};

impl CellPages<'_> {
    pub(super) fn figures_page(self, path: &str) -> File {
        let run = self.cell.best().cloned().unwrap_or_default();
        let lede = match (self.board, &run.original.reasons[0]) {
            (BoardId::Published, _) => "A published table gives this cell’s scores but not its spec, so there is no spec or evidence to show.".to_owned(),
            _ if self.system.private => "This task is private, so its specs and their evidence are not shown.".to_owned(),
            (_, Some(reason)) if run.failed_by.is_some() => format!("This cell has no spec: {reason}"),
            _ => "This cell is incomplete: its spec could not be read, so there is nothing to judge.".to_owned(),
        };
        let (title, under) = (self.title(), address::LEADERBOARD);
        let page = Page {
            path,
            title: &title,
            description: &lede,
            under,
            ..Page::default()
        };
        page.render(self.setup, |root| {
            let system = [("system", &*self.system.id)];
            let links = self.card.map(|_| {
                let specs = view! { <Link href=root.to_view(address::SPECS, &system) text="Specs of this system that have evidence" /> };
                [
                    specs,
                    view! { <Link href=root.to_view(address::PLAYGROUND, &system) text="Open in the playground" /> },
                ]
            });
            let (marks, incomplete) = (run.original.clone(), run.incomplete);
            view! {
                <CellHeading cell=self root lede=lede.clone() />
                <Section id="original" title="As written"><CanonicalScores marks incomplete /></Section>
                <RepairFigures run />
                <p class="links after">{links}</p>
            }
            .into_any()
        })
    }
}

#[component]
fn RepairFigures(run: Run) -> Option<AnyView> {
    let repair = run.repair?;
    let (title, about) = match repair.edits {
        0 => (
            "Not repaired",
            format!(
                "Status: {}. No edits were made, and this is how it counts among the repaired specs.",
                repair.status
            ),
        ),
        edits => (
            "Repaired",
            format!(
                "Status: {}, {}. A repair keeps the original’s P1 and P2.",
                repair.status,
                counted(edits as usize, "edit")
            ),
        ),
    };
    let (marks, incomplete) = (repair.marks, run.incomplete);
    Some(view! { <Section id="repaired" title><p class="quiet">{about}</p><CanonicalScores marks incomplete /></Section> }.into_any())
}
