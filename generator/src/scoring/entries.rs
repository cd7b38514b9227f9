//! Lists the rows of a board and the cells to score. Whatever is wrong with a
//! submission is a warning, and costs no more than its own entry.

use std::collections::BTreeMap;

use anyhow::Result;
use board::{Entry, Kind, Method};
use task::{ControlEntry, ControlRun, Submission};

use super::systems::System;
use crate::store::{Data, EntryFile, StoredRun, files};
use crate::terminal::progress::warn_once;

pub(super) struct CellToScore<'a> {
    pub(super) entry: String,
    pub(super) system: &'a System,
    pub(super) specs: Specs,
}

pub(super) enum Specs {
    Stored(Vec<StoredRun>),
    /// The task's reference, or the examples of one of its controls.
    Own(Vec<ControlRun>),
}

/// The entries by id, without their cells, and the cells in the order of the systems.
pub(super) fn gather<'a>(
    data: &Data,
    systems: &'a [System],
) -> Result<(BTreeMap<String, Entry>, Vec<CellToScore<'a>>)> {
    let mut entries = BTreeMap::new();
    // The runs of each row, by the place of their system.
    let mut pooled: BTreeMap<(usize, String), Vec<StoredRun>> = BTreeMap::new();
    let mut ids = data.entry_ids()?;
    // An entry comes before its aliases, so that it names the row and keeps its runs' numbers.
    ids.sort_by_key(|id| data.row_of(id) != id);
    for id in ids {
        match data.entry_systems(&id) {
            Ok(folders) => warn_of_unknown_systems(data, &id, &folders)?,
            Err(error) => {
                warn_once(format!("an entry is left out: {error:#}"));
                continue;
            }
        }
        let row = data.row_of(&id).to_owned();
        for (place, system) in systems.iter().enumerate() {
            for runs in stored_runs(data, &id, system) {
                pool(pooled.entry((place, row.clone())).or_default(), runs);
            }
        }
        (entries.entry(row.clone())).or_insert_with(|| stored_entry(data, &id, row));
    }
    let stored = pooled
        .into_iter()
        .map(|((place, entry), runs)| CellToScore {
            entry,
            system: &systems[place],
            specs: Specs::Stored(runs),
        });
    let mut cells = Vec::from_iter(stored);
    for system in systems.iter().filter(|it| data.shows_own_specs(it.id())) {
        for (entry, runs) in own_specs(system) {
            cells.push(CellToScore {
                entry: entry.id.clone(),
                system,
                specs: Specs::Own(runs),
            });
            entries.insert(entry.id.clone(), entry);
        }
    }
    Ok((entries, cells))
}

/// Adds runs to a cell. If it has some already, these are numbered on from them.
fn pool(cell: &mut Vec<StoredRun>, runs: Vec<StoredRun>) {
    let keeps_numbers = cell.is_empty();
    for mut run in runs {
        if let Some(last) = cell.last().filter(|_| !keeps_numbers) {
            run.number = last.number.saturating_add(1);
        }
        cell.push(run);
    }
}

fn warn_of_unknown_systems(data: &Data, entry: &str, folders: &[String]) -> Result<()> {
    let known = data.task_ids()?;
    for folder in folders.iter().filter(|folder| !known.contains(folder)) {
        let hint = files::suggestion(folder, known.iter().map(String::as_str));
        warn_once(format!(
            "{entry} has runs for {folder:?}, which is no system{hint}"
        ));
    }
    Ok(())
}

/// The runs in each of an entry's folders that count for a system.
fn stored_runs(data: &Data, entry: &str, system: &System) -> Vec<Vec<StoredRun>> {
    // Without the source a fork's prompt is its system's, so the system's runs answer it too.
    let is_from_memory = || (data.entry(entry)).is_ok_and(|it| it.method == Some(Method::NoSource));
    let forked_from = system.summary.forked_from.as_ref().map(|it| &*it.0);
    let folders = [forked_from.filter(|_| is_from_memory()), Some(system.id())];
    let warn = |error: &_| warn_once(format!("a cell is left out: {error:#}"));
    let runs = |id| data.runs(entry, id).inspect_err(warn).ok();
    let found = folders.into_iter().flatten().filter_map(runs);
    found.filter(|runs| !runs.is_empty()).collect()
}

fn stored_entry(data: &Data, folder: &str, id: String) -> Entry {
    let abandoned = data.is_abandoned(&id).then(|| "abandoned".to_owned());
    let about = data.entry(folder).unwrap_or_else(|error| {
        warn_once(format!("{id} is not ranked: {error:#}"));
        EntryFile {
            unranked: Some("its entry.yaml cannot be read".into()),
            ..EntryFile::default()
        }
    });
    Entry {
        name: about.name.unwrap_or_else(|| id.clone()),
        id,
        organisation: about.organisation,
        kind: about.kind,
        model: about.model,
        method: about.method,
        description: about.description,
        unranked: abandoned.or(about.unranked),
        cells: Vec::new(),
    }
}

fn own_specs(system: &System) -> Vec<(Entry, Vec<ControlRun>)> {
    let one_run = |spec: &Submission| vec![ControlRun::new(spec.clone(), None, false)];
    let entry = |id: String, name: &str, kind, unranked: &str| Entry {
        id,
        name: name.to_owned(),
        kind,
        unranked: Some(unranked.to_owned()),
        ..Entry::default()
    };
    let why = "it was written with the task, to show that full marks can be had";
    let reference = entry(Entry::REFERENCE.into(), "Reference", Kind::Reference, why);
    let mut specs = vec![(reference, one_run(&system.summary.reference))];
    if let Some((_, original)) = &system.summary.forked_from {
        let (id, name) = ("control-original".into(), "Unchanged reference");
        let why = "it is the reference of the unchanged system, and so recites every patch";
        specs.push((entry(id, name, Kind::Control, why), one_run(original)));
        return specs;
    }
    for ControlEntry { id, name, runs } in &system.summary.controls {
        let why = "it is wrong on purpose, to show what the phases catch";
        let control = entry(format!("control-{id}"), name, Kind::Control, why);
        specs.push((control, runs.clone()));
    }
    specs
}
