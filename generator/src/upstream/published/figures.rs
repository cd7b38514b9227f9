//! `figures.json`, and the board and the tables that it gives.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use board::{Board, BoardId, Cell, Entry, Marks, Repair, Run, Scores, System, Tokens};
use serde::{Deserialize, Serialize};

use crate::store::files::{self, FORMAT};
use crate::store::system_order;
use crate::upstream::tables::{CellFigures, Cells, EntryFigures, Tables};

/// `figures.json`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PublishedBoard {
    format: u32,
    pub(super) credit: Option<String>,
    /// When the tables were built.
    pub(super) as_of: Option<String>,
    /// The names to display, by the systems' ids.
    pub(super) systems: BTreeMap<String, String>,
    pub(super) entries: BTreeMap<String, PublishedEntry>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PublishedEntry {
    pub(super) name: Option<String>,
    pub(super) organisation: Option<String>,
    pub(super) abandoned: bool,
    pub(super) cells: Cells,
}

impl PublishedBoard {
    /// Reads the file, which may have been edited by hand.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let published: Self = files::from_json(text)?;
        for (id, entry) in &published.entries {
            files::check_name("an entry", id)?;
            for (system, cell) in &entry.cells {
                files::check_name("a system", system)?;
                let scores = [cell.original(), cell.repaired_row().scores];
                let mut scores = scores.into_iter().flat_map(Scores::counted);
                ensure!(
                    scores.all(|score| (0.0..=1.0).contains(&score)),
                    "{id} has a score outside 0..1 on {system}"
                );
            }
        }
        Ok(published)
    }

    /// The file's text, without the keys that hold nothing.
    pub(crate) fn to_json(&self) -> Result<String> {
        let mut document = serde_json::to_value(Self {
            format: FORMAT,
            ..self.clone()
        })?;
        drop_empty_keys(&mut document);
        files::to_json(&document)
    }

    pub(crate) fn tables(&self) -> Tables {
        let systems = self.systems();
        let (mut entries, mut listings) = (Vec::new(), Vec::new());
        for (id, entry) in &self.entries {
            let fault = entry.summary_fault(&systems);
            let repaired = entry.cells.values().flat_map(|it| &it.repaired).count();
            let is_listed = !entry.abandoned && (fault.is_none() || repaired > 0);
            listings.push(EntryFigures {
                id: id.clone(),
                cells: entry.cells.clone(),
                abandoned: entry.abandoned,
                summary: fault.is_none().then_some(0),
                repaired_summary: is_listed.then_some(0),
                archived: is_listed,
            });
            entries.push(Entry {
                id: id.clone(),
                name: entry.name.clone().unwrap_or_else(|| id.clone()),
                organisation: entry.organisation.clone(),
                unranked: fault.filter(|_| entry.abandoned || repaired < systems.len()),
                cells: systems
                    .iter()
                    .filter_map(|system| entry.cell(system))
                    .collect(),
                ..Entry::default()
            });
        }
        Tables {
            board: Board {
                id: BoardId::Published,
                credit: self.credit.clone(),
                systems,
                entries,
            },
            as_of: self.as_of.clone(),
            measured: None,
            entries: listings,
        }
    }

    /// The systems on which any entry that is not abandoned has a cell.
    fn systems(&self) -> Vec<System> {
        let kept = self.entries.values().filter(|entry| !entry.abandoned);
        let mut ids: Vec<&String> = kept.flat_map(|entry| entry.cells.keys()).collect();
        ids.sort_by_cached_key(|id| system_order(id));
        ids.dedup();
        let system = |id: &String| System {
            id: id.clone(),
            name: self.systems.get(id).unwrap_or(id).clone(),
            traced: true,
            ..System::default()
        };
        ids.into_iter().map(system).collect()
    }
}

impl PublishedEntry {
    /// Why the original benchmark leaves it out of its summary, if it does.
    fn summary_fault(&self, systems: &[System]) -> Option<String> {
        let cells = self.cells.values();
        let scored = cells.clone().filter_map(|it| it.original().0[0]).count();
        let awaits_p3 = |cell: &CellFigures| {
            let [_, p2, p3, _] = cell.original().0;
            cell.runtime_check_passed == Some(true) && p2 > Some(0.0) && p3.is_none()
        };
        if self.abandoned {
            Some("its runs were abandoned".into())
        } else if scored < systems.len() {
            let all = systems.len();
            Some(format!("has results for {scored} of the {all} systems"))
        } else {
            let reason = "conformance was not measured on all of its specs that run";
            cells.clone().any(awaits_p3).then(|| reason.into())
        }
    }

    fn cell(&self, system: &System) -> Option<Cell> {
        let cell = self.cells.get(&system.id)?;
        let repair = cell.repaired.as_ref().filter(|row| {
            row.scores != cell.original() || row.edits.is_some_and(|edits| edits > 0)
        });
        let tokens = cell.tokens_in.zip(cell.tokens_out);
        let run = Run {
            number: 1,
            original: marks(cell.original(), cell),
            repair: repair.map(|row| Repair {
                unconfined: false,
                marks: marks(row.scores, cell),
                status: row.status(),
                edits: row
                    .edits
                    .and_then(|edits| edits.try_into().ok())
                    .unwrap_or(0),
            }),
            tokens: tokens.map(|(input, output)| Tokens { input, output }),
            ..Run::default()
        };
        Some(Cell {
            system: system.id.clone(),
            runs: vec![run],
        })
    }
}

/// The scores, with the gate that explains each missing one.
fn marks(scores: Scores, cell: &CellFigures) -> Marks {
    let reason = match scores.0 {
        [None, ..] => "no spec was generated",
        [p1, ..] if p1 < Some(1.0) => "the spec failed P1",
        _ if cell.runtime_check_passed == Some(false) => "the spec failed the runtime check",
        [_, Some(0.0), ..] => "no action of the spec fired",
        _ => "it was not measured",
    };
    let reasons = scores
        .0
        .map(|score| score.is_none().then(|| reason.to_owned()));
    Marks { scores, reasons }
}

fn drop_empty_keys(value: &mut serde_json::Value) {
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|_, field| !field.is_null() && !field.as_array().is_some_and(Vec::is_empty));
        fields.values_mut().for_each(drop_empty_keys);
    }
}
