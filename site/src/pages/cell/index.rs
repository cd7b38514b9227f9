//! What the other pages need to know of the cells, once their evidence is gone from memory.

use std::collections::BTreeMap;

use board::{Board, Kind};

use super::pages::CellPages;
use crate::shared::catalogue::{Catalogue, SpecLabel};

/// How many entries were judged on an action, and how many of them lost its mark.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) judged: u32,
    pub(crate) wrong: u32,
}

/// By system and action.
pub(crate) type Tallies = BTreeMap<(String, String), Tally>;

/// The specs of the evaluated board, and the actions that they get wrong.
#[derive(Default)]
pub struct CellIndex {
    specs: Vec<(Kind, SpecLabel)>,
    tallies: Tallies,
}

impl CellIndex {
    /// Cells may be added in any order.
    pub fn add(&mut self, cell: CellPages) {
        let kind = cell.entry.kind;
        let labels = cell.specs.iter().map(|spec| (kind, cell.label(spec)));
        self.specs.extend(labels);
        // The reference and the controls say nothing about models.
        let best = cell.best().map(|spec| &spec.report).filter(|report| {
            let is_own = matches!(kind, Kind::Reference | Kind::Control);
            !is_own && report.p3.is_some() && !report.is_incomplete()
        });
        for action in best.iter().flat_map(|report| &report.conformance.actions) {
            let key = (cell.system.id.clone(), action.name.clone());
            let tally = self.tallies.entry(key).or_default();
            tally.judged += 1;
            tally.wrong += u32::from(!action.outcome.verdict.scores());
        }
    }

    /// Lists the specs by system, in the board's order, from the reference to the controls.
    pub(crate) fn finish(mut self, board: Option<&Board>) -> (Catalogue, Tallies) {
        self.specs.sort_by_cached_key(|(kind, spec)| {
            let mut systems = board.iter().flat_map(|board| &board.systems);
            (
                systems.position(|system| system.id == spec.system.id),
                *kind != Kind::Reference,
                *kind == Kind::Control,
                spec.entry.id.clone(),
            )
        });
        let labels = self.specs.into_iter().map(|(_, spec)| spec);
        (Catalogue(labels.collect()), self.tallies)
    }
}
