//! Adds imported rows to the published board. Only measured figures are kept: overall scores are
//! recomputed, and paths and report text dropped.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail, ensure};
use board::{Scores, Weights};

use super::layout::TableKind;
use super::row::{self, Row};
use super::{ImportFile, PublishedBoard};
use crate::upstream::tables::CellFigures;

/// How far a stated overall score may be from its phases', since a spreadsheet may round them.
const ROUNDING: f64 = 0.011;

const MAX_ENTRIES: usize = 1_000;
const MAX_SYSTEMS: usize = 200;

impl PublishedBoard {
    /// Adds the sources' cells, and updates those that are already here. Entries and systems that
    /// `known` has get their display names from it. Returns the number of rows read.
    pub(crate) fn import(&mut self, mut sources: Vec<ImportFile>, known: &Self) -> Result<usize> {
        sources.sort_by_key(|source| source.layout);
        let mut seen = HashMap::new();
        for source in &sources {
            let mark = source.decimal_mark();
            self.as_of = source.as_of.clone().or(self.as_of.take());
            for (row, extra) in &source.rows {
                let at = source.at(row);
                let (id, system) = self.identify(row, known).with_context(|| at.clone())?;
                let key = (source.layout, id.clone(), system.clone());
                if let Some(first) = seen.insert(key, at.clone()) {
                    bail!("{at}: {id} on {system} is a duplicate of {first}");
                }
                ensure!(
                    (self.entries.len() < MAX_ENTRIES || self.entries.contains_key(&id))
                        && self.systems.len() <= MAX_SYSTEMS,
                    "{at}: a board has a limit of {MAX_ENTRIES} entries and {MAX_SYSTEMS} systems"
                );
                let entry = self.entries.entry(id).or_default();
                let cell = entry.cells.entry(system).or_default();
                let scores = source.layout.read(row, mark, cell).context(at)?;
                check_overall(source, row, scores);
                if source.layout == TableKind::Json {
                    entry.abandoned = extra.abandoned;
                    cell.audit_findings.clone_from(&extra.audit_findings);
                    cell.notes.clone_from(&extra.notes);
                }
            }
        }
        self.borrow_names(known);
        self.borrow_credit(known);
        Ok(seen.len())
    }

    /// The row's entry and system.
    fn identify(&mut self, row: &Row, known: &Self) -> Result<(String, String)> {
        let id = spelled(row.name("model")?, &self.entries, &known.entries);
        let system = spelled(row.name("system")?, &self.systems, &known.systems);
        let name = known.systems.get(&system).unwrap_or(&system);
        self.systems
            .entry(system.clone())
            .or_insert_with(|| name.clone());
        Ok((id, system))
    }

    fn borrow_names(&mut self, known: &Self) {
        for (id, entry) in &mut self.entries {
            if let Some(known) = known.entries.get(id) {
                entry.name = entry.name.take().or(known.name.clone());
                entry.organisation = entry.organisation.take().or(known.organisation.clone());
            }
        }
    }

    /// The credit of `known` is for its figures, so a board with any others does not get it.
    fn borrow_credit(&mut self, known: &Self) {
        let is_known = |id: &String, system: &String, cell: &CellFigures| {
            let theirs = known.entries.get(id).and_then(|it| it.cells.get(system));
            theirs.is_some_and(|theirs| {
                let repaired = |it: &CellFigures| it.repaired.as_ref().map(|row| row.scores);
                agree(cell.scores, theirs.scores) && agree(repaired(cell), repaired(theirs))
            })
        };
        let are_theirs = self.entries.iter().all(|(id, entry)| {
            let mut cells = entry.cells.iter();
            cells.all(|(system, cell)| is_known(id, system, cell))
        });
        if self.credit.is_none() || self.credit == known.credit {
            self.credit = known.credit.clone().filter(|_| are_theirs);
        }
    }
}

/// An id that differs only in case from one of ours, or from a known one, is that one.
fn spelled<T>(id: &str, ours: &BTreeMap<String, T>, known: &BTreeMap<String, T>) -> String {
    let mut ids = ours.keys().chain(known.keys());
    let same = ids.find(|other| other.eq_ignore_ascii_case(id));
    same.map_or(id, String::as_str).to_owned()
}

/// Whether imported scores, if there are any, are the known ones but for rounding.
fn agree(imported: Option<Scores>, known: Option<Scores>) -> bool {
    imported.is_none_or(|imported| {
        let mut pairs = std::iter::zip(imported.counted(), known.unwrap_or_default().counted());
        pairs.all(|(imported, known)| (imported - known).abs() <= ROUNDING)
    })
}

/// Warns if the row's own overall score is not the one that will be shown.
fn check_overall(source: &ImportFile, row: &Row, scores: Scores) {
    let (column, weights) = source.layout.overall();
    let overall = scores.overall(weights);
    if let Ok(Some(stated)) = row.get(column, row::score)
        && (stated - overall).abs() > ROUNDING
        // Our own boards have the canonical weights in every table.
        && (stated - scores.overall(Weights::CANONICAL)).abs() > 1e-9
    {
        let at = source.at(row);
        eprintln!(
            "warning: {at}: `{column}` is {stated}, but its phases give {overall:.4}, which is used"
        );
    }
}
