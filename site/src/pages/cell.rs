//! The page of one entry on one system, and of each of its runs: the scores, the evidence, the
//! spec and its diffs.

use board::{Board, BoardId, Cell, Entry, Kind, Marks, Pick, Run, System, Variant, Weights};
use leptos::prelude::*;

use super::layout::{App, Heading, Page, preformatted};
use super::{File, ScoredSpec, Site};
use crate::address::{self, Root, segment};
use crate::catalogue::{Label, SpecFiles, SpecLabel};
use crate::evidence::{EvidenceData, cell_app};
use crate::source::{Layout, Listing, Outline, SpecDiff};
use crate::text::{self, counted};
use crate::widgets::{ScoreStrip, Section, Table, columns, link, paragraph};

/// A cell, with the specs that it has.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) board: &'a Board,
    pub(super) entry: &'a Entry,
    pub(super) system: &'a System,
    pub(super) cell: &'a Cell,
    pub(super) specs: &'a [ScoredSpec],
}

impl<'a> Subject<'a> {
    fn spec(self, number: u32, variant: Variant) -> Option<&'a ScoredSpec> {
        self.specs
            .iter()
            .find(|spec| (spec.number, spec.variant) == (number, variant))
    }

    fn key(self, spec: &ScoredSpec) -> String {
        let ending = if spec.variant == Variant::Repaired {
            "_repaired"
        } else {
            ""
        };
        let (entry, system) = (segment(&self.entry.id), segment(&self.system.id));
        format!("{entry}/{system}/run_{}{ending}", spec.number)
    }

    fn run(self, spec: &ScoredSpec) -> Option<&'a Run> {
        self.cell.runs.iter().find(|run| run.number == spec.number)
    }

    /// A spec's marks as they count: a repair keeps the original's P1 and P2.
    fn marks(self, spec: &ScoredSpec) -> Marks {
        let counted = self.run(spec).map(|run| run.marks(spec.variant).clone());
        counted.unwrap_or_else(|| Marks::from(&spec.report))
    }

    fn label(self, spec: &ScoredSpec) -> SpecLabel {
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
            lines: spec.spec.lines().count(),
            overall: self.marks(spec).scores.overall(Weights::CANONICAL),
        }
    }

    fn heading(self, root: Root, lede: String) -> AnyView {
        let board = self.board.id.as_str();
        let trail = vec![
            super::model::board_link(root, self.board.id),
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

    fn title(self) -> String {
        format!("{} on {}", self.entry.name, self.system.name)
    }

    /// Every run and repair, where there is more than one to choose from.
    fn runs(self, root: Root) -> Option<AnyView> {
        let best = self.cell.best().map(|run| run.number);
        let mut rows = Vec::new();
        for run in &self.cell.runs {
            let repaired = self
                .spec(run.number, Variant::Repaired)
                .map(|_| Variant::Repaired);
            for variant in [Variant::Original].into_iter().chain(repaired) {
                let name = run_name(run.number, variant);
                let name = match self.spec(run.number, variant) {
                    Some(spec) => link(root.to(&address::run(&self.key(spec))), name),
                    None => name.into_any(),
                };
                let notes = run_notes(run, variant, best == Some(run.number));
                rows.push(score_row(name, run.marks(variant).scores, notes));
            }
        }
        if rows.len() < 2 {
            return None;
        }
        let runs = self.cell.counted_runs().count();
        if runs > 1 {
            let mean = self.cell.scores(Variant::Original, Pick::Mean);
            rows.push(score_row(
                format!("Mean of {runs}").into_any(),
                mean,
                "as written".to_owned(),
            ));
        }
        let columns = columns(&["Run", "#Overall", "#P1", "#P2", "#P3", "#P4", "Notes"]);
        Some(view! { <div class="runs"><Table label="Runs" columns rows /></div> }.into_any())
    }
}

fn run_name(number: u32, variant: Variant) -> String {
    match variant {
        Variant::Original => format!("Run {number}"),
        Variant::Repaired => format!("Run {number}, repaired"),
    }
}

fn run_notes(run: &Run, variant: Variant, is_best: bool) -> String {
    let repair = run.repair.as_ref().filter(|_| variant == Variant::Repaired);
    let notes = [
        (is_best && variant == Variant::Original).then(|| "best".to_owned()),
        repair.map(|repair| counted(repair.edits as usize, "edit")),
        run.bound.then(|| "through a binding".to_owned()),
        run.incomplete.then(|| "incomplete".to_owned()),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn score_row(name: AnyView, scores: board::Scores, notes: String) -> Vec<AnyView> {
    let figures = [Some(scores.overall(Weights::CANONICAL))]
        .into_iter()
        .chain(scores.0);
    let texts = figures.map(text::score).chain([notes]);
    [name]
        .into_iter()
        .chain(texts.map(IntoAny::into_any))
        .collect()
}

fn strip(marks: Marks) -> AnyView {
    view! { <ScoreStrip overall=Some(marks.scores.overall(Weights::CANONICAL)) marks /> }.into_any()
}

impl Site<'_> {
    pub(super) fn add_cell(&mut self, subject: Subject) -> Vec<File> {
        let mut files = Vec::new();
        for spec in subject.specs {
            let key = subject.key(spec);
            let texts = SpecFiles {
                spec: spec.spec.clone(),
                config: spec.config.clone().unwrap_or_default(),
                binding: spec.binding.clone().unwrap_or_default(),
            };
            files.push(File::json(address::spec_data(&key), &texts));
            files.push(File::json(report_path(&key), &self.evidence_data(spec)));
            files.push(self.run_page(&address::run(&key), subject, spec));
            self.catalogue.0.push(subject.label(spec));
            self.specs.insert(key, texts);
        }
        let path = address::cell(
            subject.board.id.as_str(),
            &subject.entry.id,
            &subject.system.id,
        );
        let best = subject
            .cell
            .best()
            .and_then(|run| subject.spec(run.number, Variant::Original));
        files.push(match best {
            Some(spec) => self.run_page(&path, subject, spec),
            None => self.figures_page(&path, subject),
        });
        if let Some(spec) = best {
            self.tally(subject.entry, &spec.report);
        }
        files
    }

    fn evidence_data(&self, spec: &ScoredSpec) -> EvidenceData {
        let module = self.card(&spec.report.task).map_or("", |card| &card.module);
        let (file, report) = (format!("{module}.tla"), spec.report.clone());
        EvidenceData { file, report }
    }

    /// The page of a cell that has scores and no spec.
    fn figures_page(&self, path: &str, subject: Subject) -> File {
        let lede = match subject.board.id {
            BoardId::Published => {
                "The original benchmark published this cell’s scores but not its spec, so there is no spec or evidence to show."
            }
            BoardId::Evaluated => {
                "This cell is incomplete: its spec could not be read, so there is nothing to judge."
            }
        };
        let (title, under) = (subject.title(), address::LEADERBOARD);
        let page = Page {
            path,
            title: &title,
            description: lede,
            under,
            ..Page::default()
        };
        self.render(page, |root| {
            let run = subject.cell.best().cloned().unwrap_or_default();
            let repair = run.repair.map(|repair| {
                let about = match repair.edits {
                    0 => "No edits were made.".to_owned(),
                    edits => format!("Status: {}, {}.", repair.status, counted(edits as usize, "edit")),
                };
                let about = paragraph("quiet", about + " A repair keeps the original’s P1 and P2.");
                view! { <Section id="repaired" title="Repaired">{about}{strip(repair.marks)}</Section> }
            });
            let system = [("system", &*subject.system.id)];
            let links = self.card(&subject.system.id).map(|_| {
                let specs = link(root.to_view(address::SPECS, &system), "Specs of this system that have evidence");
                [specs, link(root.to_view(address::PLAYGROUND, &system), "Open in the playground")]
            });
            view! {
                {subject.heading(root, lede.to_owned())}
                <Section id="original" title="As written">{strip(run.original)}</Section>
                {repair}
                <p class="links after">{links}</p>
            }
            .into_any()
        })
    }

    fn run_page(&self, path: &str, subject: Subject, spec: &ScoredSpec) -> File {
        let (title, lede) = (subject.title(), run_lede(subject, spec));
        let description = format!("{title}. {lede}");
        let page = Page {
            path,
            title: &title,
            description: &description,
            under: address::SPECS,
            has_app: true,
            base: None,
        };
        self.render(page, |root| {
            let (key, data) = (subject.key(spec), self.evidence_data(spec));
            let source = spec_section(&data.file, spec);
            view! {
                {subject.heading(root, lede)}
                {strip(subject.marks(spec))}
                {jump_links(root, &key, subject.entry.kind)}
                {subject.runs(root)}
                <App bundle="specs" name="cell" source=root.to(&report_path(&key))>{cell_app(data)}</App>
                {source}
                {self.diffs(root, subject, spec)}
            }
            .into_any()
        })
    }

    /// The repair as a diff, and the spec against the reference.
    fn diffs(&self, root: Root, subject: Subject, spec: &ScoredSpec) -> Vec<AnyView> {
        let diff = |id, title: &'static str, (from, old): (&str, &str), to: &ScoredSpec| {
            let wide = root.to_view(address::DIFF, &[("a", from), ("b", &subject.key(to))]);
            let (old, new) = (old.to_owned(), to.spec.clone());
            view! {
                <Section id title>
                    <p class="links needs-js">{link(wide, "Open side by side")}</p>
                    <SpecDiff old new layout=Layout::Unified />
                </Section>
            }
            .into_any()
        };
        let [original, repaired] = [Variant::Original, Variant::Repaired]
            .map(|variant| subject.spec(spec.number, variant));
        let repair = original
            .zip(repaired)
            .map(|(from, to)| diff("repair", "The repair", (&subject.key(from), &from.spec), to));
        let reference = self
            .catalogue
            .reference(&subject.system.id)
            .filter(|_| subject.entry.kind != Kind::Reference);
        let reference = reference.map(|SpecLabel { key, .. }| {
            diff(
                "reference",
                "Against the reference",
                (key, &self.specs[key].spec),
                spec,
            )
        });
        repair.into_iter().chain(reference).collect()
    }
}

fn report_path(key: &str) -> String {
    format!("data/reports/{key}.json")
}

fn run_lede(subject: Subject, spec: &ScoredSpec) -> String {
    let state = match spec.variant {
        Variant::Original => "as written",
        Variant::Repaired => "repaired. Its P1 and P2 count as the original’s",
    };
    let mut lede = format!(
        "Run {} of {}, {state}.",
        spec.number,
        subject.cell.runs.len()
    );
    if spec.report.bound {
        lede += " P3 and P4 saw it through a binding.";
    }
    if spec.report.is_incomplete() {
        lede += " The tool failed on it, so its scores are incomplete.";
    }
    lede
}

fn jump_links(root: Root, key: &str, kind: Kind) -> AnyView {
    let reference = (kind != Kind::Reference)
        .then(|| link("#reference".to_owned(), "Diff against the reference"));
    view! {
        <p class="links jumps">
            <a class="button" href=root.to_view(address::PLAYGROUND, &[("spec", key)])>"Open in the playground"</a>
            <a href="#p3">"Transitions"</a>
            <a href="#p4">"Properties"</a>
            <a href="#spec">"Spec"</a>
            {reference}
        </p>
    }
    .into_any()
}

fn spec_section(file: &str, spec: &ScoredSpec) -> AnyView {
    let (text, report) = (&*spec.spec, &spec.report);
    let reader =
        view! { <div class="reader"><Outline text report /><Listing file text report /></div> }
            .into_any();
    let companions = [("Configuration", &spec.config), ("Binding", &spec.binding)];
    let companions = companions.map(|(name, text)| {
        let text = preformatted(text.as_ref()?);
        Some(view! { <details class="companion"><summary>{name}</summary>{text}</details> })
    });
    view! { <Section id="spec" title="The spec">{reader}{companions}</Section> }.into_any()
}
