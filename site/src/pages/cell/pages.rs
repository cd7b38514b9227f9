//! A cell with all that its pages show, and the list of its files.

use board::{BoardId, Cell, Entry, Kind, Marks, ScoredSpec, System, SystemCard, Variant, Weights};
use leptos::prelude::*;

use crate::evidence::EvidenceData;
use crate::pages::file::File;
use crate::pages::layout::{Heading, Page, board_link};
use crate::shared::address::{self, Root};
use crate::shared::catalogue::{Label, SpecLabel};
use crate::shared::text::counted;
use crate::shared::widgets::{ScoreStrip, Section, link, paragraph};

/// A cell, with all that its pages show.
#[derive(Clone, Copy)]
pub struct CellPages<'a> {
    pub board: BoardId,
    pub entry: &'a Entry,
    pub system: &'a System,
    /// The system's task, which one with only published figures lacks.
    pub card: Option<&'a SystemCard>,
    pub cell: &'a Cell,
    pub specs: &'a [ScoredSpec],
    /// The text of the system's reference, if the board shows it.
    pub reference: Option<&'a str>,
    /// Whether the bundles are there. Without them, pages load no script that needs them.
    pub interactive: bool,
}

impl<'a> CellPages<'a> {
    /// The page and the data of each spec, then the cell's own page, which shows its best run.
    pub fn files(self) -> impl Iterator<Item = File> {
        let of_specs = self.specs.iter().flat_map(move |spec| {
            let key = self.key(spec);
            [
                File::json(address::spec_data(&key), &spec.submission),
                File::json(address::report_data(&key), &self.evidence_data(spec)),
                self.run_page(&address::run(&key), spec),
            ]
        });
        let path = address::cell(self.board.as_str(), &self.entry.id, &self.system.id);
        of_specs.chain(std::iter::once_with(move || match self.best() {
            Some(spec) => self.run_page(&path, spec),
            None => self.figures_page(&path),
        }))
    }

    /// The best run, as it was written.
    pub(super) fn best(self) -> Option<&'a ScoredSpec> {
        self.spec(self.cell.best()?.number, Variant::Original)
    }

    pub(super) fn label(self, spec: &ScoredSpec) -> SpecLabel {
        let label = |id: &String, name: &String| Label {
            id: id.clone(),
            name: name.clone(),
        };
        SpecLabel {
            key: self.key(spec),
            entry: label(&self.entry.id, &self.entry.name),
            system: label(&self.system.id, &self.system.name),
            run: run_name(spec.number, spec.variant),
            is_reference: self.entry.kind == Kind::Reference,
            lines: spec.submission.spec.lines().count(),
            overall: self.marks(spec).scores.overall(Weights::CANONICAL),
        }
    }

    pub(super) fn spec(self, number: u32, variant: Variant) -> Option<&'a ScoredSpec> {
        self.specs
            .iter()
            .find(|spec| (spec.number, spec.variant) == (number, variant))
    }

    pub(super) fn key(self, spec: &ScoredSpec) -> String {
        spec_key(&self.entry.id, &self.system.id, spec.number, spec.variant)
    }

    /// A spec's marks as they count: a repair keeps the original's P1 and P2.
    pub(super) fn marks(self, spec: &ScoredSpec) -> Marks {
        let run = self.cell.runs.iter().find(|run| run.number == spec.number);
        let counted = run.map(|run| run.marks(spec.variant).clone());
        counted.unwrap_or_else(|| Marks::from(&spec.report))
    }

    pub(super) fn evidence_data(self, spec: &ScoredSpec) -> EvidenceData {
        let module = self.card.map_or("", |card| &card.module);
        let (file, report) = (format!("{module}.tla"), spec.report.clone());
        EvidenceData { file, report }
    }

    pub(super) fn heading(self, root: Root, lede: String) -> AnyView {
        let board = self.board.as_str();
        let trail = vec![
            board_link(root, self.board),
            link(
                root.to(&address::model(board, &self.entry.id)),
                &self.entry.name,
            ),
            link(
                root.to(&address::system(&self.system.id)),
                &self.system.name,
            ),
        ];
        view! { <Heading title=self.title() lede trail /> }.into_any()
    }

    pub(super) fn title(self) -> String {
        format!("{} on {}", self.entry.name, self.system.name)
    }

    /// The page of a cell that has scores and no spec.
    fn figures_page(self, path: &str) -> File {
        let lede = match self.board {
            BoardId::Published => {
                "The original benchmark published this cell’s scores but not its spec, so there is no spec or evidence to show."
            }
            BoardId::Evaluated => {
                "This cell is incomplete: its spec could not be read, so there is nothing to judge."
            }
        };
        let (title, under) = (self.title(), address::LEADERBOARD);
        let page = Page {
            path,
            title: &title,
            description: lede,
            under,
            ..Page::default()
        };
        page.render(self.interactive, |root| {
            let run = self.cell.best().cloned().unwrap_or_default();
            let repair = run.repair.map(|repair| {
                let about = match repair.edits {
                    0 => "No edits were made.".to_owned(),
                    edits => format!("Status: {}, {}.", repair.status, counted(edits as usize, "edit")),
                };
                let about = paragraph("quiet", about + " A repair keeps the original’s P1 and P2.");
                view! { <Section id="repaired" title="Repaired">{about}{strip(repair.marks)}</Section> }
            });
            let system = [("system", &*self.system.id)];
            let links = self.card.map(|_| {
                let specs = link(root.to_view(address::SPECS, &system), "Specs of this system that have evidence");
                [specs, link(root.to_view(address::PLAYGROUND, &system), "Open in the playground")]
            });
            view! {
                {self.heading(root, lede.to_owned())}
                <Section id="original" title="As written">{strip(run.original)}</Section>
                {repair}
                <p class="links after">{links}</p>
            }
            .into_any()
        })
    }
}

pub(super) fn spec_key(entry: &str, system: &str, number: u32, variant: Variant) -> String {
    let ending = match variant {
        Variant::Original => "",
        Variant::Repaired => "_repaired",
    };
    let (entry, system) = (address::segment(entry), address::segment(system));
    format!("{entry}/{system}/run_{number}{ending}")
}

pub(super) fn strip(marks: Marks) -> AnyView {
    view! { <ScoreStrip overall=Some(marks.scores.overall(Weights::CANONICAL)) marks /> }.into_any()
}

pub(super) fn run_name(number: u32, variant: Variant) -> String {
    match variant {
        Variant::Original => format!("Run {number}"),
        Variant::Repaired => format!("Run {number}, repaired"),
    }
}
