//! What the other pages need to know of the cells, once their evidence is gone from memory.

use std::collections::BTreeMap;

use board::{Board, BoardId, Kind, ScoredSpec, Variant};

use super::pages::CellPages;
use crate::evidence::faults;
use crate::findings::FaultySpec;
use crate::shared::catalogue::Catalogue;

/// How many entries were judged on an action, and which of them lost its mark.
#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub(crate) judged: usize,
    /// The key of each one's spec, and its name.
    pub(crate) wrong: BTreeMap<String, String>,
}

/// By system and action.
pub(crate) type Tallies = BTreeMap<(String, String), Tally>;

/// The specs of the evaluated board, and what they get wrong.
#[derive(Default)]
pub struct CellIndex {
    /// Each with whether it is a control without a story, which fails in every action alike.
    specs: Vec<(FaultySpec, bool)>,
    tallies: Tallies,
}

impl CellIndex {
    /// Cells may be added in any order.
    pub fn add(&mut self, cell: CellPages) {
        let (kind, best) = (cell.entry.kind, cell.best());
        for spec in cell.specs {
            // Each run of a control is an example of its own.
            let is_best = |best: &ScoredSpec| best.number == spec.number;
            let counts = spec.variant == Variant::Original
                && (kind == Kind::Control || best.is_some_and(is_best));
            let faults = if counts && !spec.report.is_incomplete() {
                faults(&spec.report)
            } else {
                Vec::new()
            };
            let is_blunt = kind == Kind::Control && spec.story.is_none();
            self.specs.push((
                FaultySpec {
                    label: cell.label(spec),
                    faults,
                },
                is_blunt,
            ));
        }
        // The reference and the controls say nothing about models.
        let is_own = kind.is_of_tasks();
        let Some(best) =
            best.filter(|it| !is_own && it.report.p3.is_some() && !it.report.is_incomplete())
        else {
            return;
        };
        for action in &best.report.conformance.actions {
            let key = (cell.system.id.clone(), action.name.clone());
            let tally = self.tallies.entry(key).or_default();
            tally.judged += 1;
            if !action.outcome.verdict.scores() {
                tally.wrong.insert(cell.key(best), cell.entry.name.clone());
            }
        }
    }

    /// Lists the specs by system, in the boards' order, from the reference to the controls. The
    /// last list has those with a fault.
    pub(crate) fn finish(mut self, boards: &[Board]) -> (Catalogue, Tallies, Vec<FaultySpec>) {
        let scored = || boards.iter().filter(|board| board.id != BoardId::Published);
        self.specs
            .sort_by_cached_key(|(FaultySpec { label, .. }, is_blunt)| {
                let mut systems = scored().flat_map(|board| &board.systems);
                let system = systems.position(|system| system.id == label.system.id);
                (
                    system,
                    !label.is_reference,
                    label.is_control,
                    *is_blunt,
                    label.entry.id.clone(),
                )
            });
        let labels = self
            .specs
            .iter()
            .map(|(spec, _)| spec.label.clone())
            .collect();
        let specs = self.specs.into_iter().map(|(spec, _)| spec);
        (
            Catalogue(labels),
            self.tallies,
            specs.filter(|spec| !spec.faults.is_empty()).collect(),
        )
    }
}
