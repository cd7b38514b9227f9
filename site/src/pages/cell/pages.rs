//! A cell with all that its pages show, and the list of its files.

use board::{
    BoardId, Cell, Entry, Kind, Marks, Report, ScoredSpec, System, SystemCard, Variant, Weights,
};

use crate::evidence::{EvidenceData, Guide};
use crate::pages::file::File;
use crate::pages::layout::Setup;
use crate::shared::address::{self, spec_key};
use crate::shared::catalogue::{Label, SpecLabel};
use crate::shared::text;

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
    pub setup: Setup<'a>,
}

impl<'a> CellPages<'a> {
    /// The page and the data of each spec, those of a fork's patches, then the cell's own page, which shows its best run.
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
        of_specs
            .chain(self.patch_pages())
            .chain(std::iter::once_with(move || match self.best() {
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
            run: self.run_name(spec),
            is_reference: self.entry.kind == Kind::Reference,
            is_control: self.entry.kind == Kind::Control,
            lines: spec.submission.spec.lines().count(),
            overall: (!spec.report.is_incomplete())
                .then(|| self.marks(spec).scores.overall(Weights::CANONICAL)),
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
        let guide = self.card.map(Guide::of).unwrap_or_default();
        EvidenceData::new(&spec.submission.spec, spec.report.clone(), guide)
    }

    pub(super) fn title(self) -> String {
        format!("{} on {}", self.entry.name, self.system.name)
    }

    /// `Run 2` or the name of its story, and for what a repair left of it, how that went.
    pub(super) fn run_name(self, spec: &ScoredSpec) -> String {
        let name = match &spec.story {
            Some(story) => text::capitalised(&story.name.replace('-', " ")),
            None => format!("Run {}", spec.number),
        };
        match spec.variant {
            Variant::Original => name,
            Variant::Repaired => format!("{name}, {}", self.repair_outcome(spec)),
        }
    }

    pub(super) fn repair_outcome(self, repair: &ScoredSpec) -> &'static str {
        let mut runs = self.cell.runs.iter();
        let is_changed = runs.any(|run| run.number == repair.number && run.is_repaired());
        let Report {
            syntax, runtime, ..
        } = &repair.report;
        let has_error = !syntax.errors.is_empty()
            || !runtime.errors.is_empty()
            || runtime.actions.iter().any(|it| it.error.is_some());
        match (is_changed, has_error) {
            (true, false) => "repaired",
            (true, true) => "repaired in part",
            (false, true) => "could not be repaired",
            (false, false) => "needed no repair",
        }
    }
}
